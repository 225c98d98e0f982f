"""What every study shares: data, embeddings, statistics, claims and reports."""
