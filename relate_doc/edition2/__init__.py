"""Edition 2: reports, news, meetings and emails, with summaries as language models write them."""
