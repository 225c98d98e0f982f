"""What a summary kept: checksums, compression, calibration and index plans."""
