"""The corruptions and rewordings of real text, made on a dependency parse."""
