"""Document to outline.

`survey` orders the lines and finds looks, paragraphs and contents pages. `features` describes each line
that could be a title, `headings` picks and joins them, and `hierarchy` makes the tree. `extractor` runs it all.
"""
