"""Document to outline.

`lines` puts the segments in reading order, `layout` finds paragraphs and looks, `features` describes
each line that could be a title, `headings` picks and joins them, and `hierarchy` makes the tree.
"""
