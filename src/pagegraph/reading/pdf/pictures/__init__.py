"""Pictures that hold a document, on a page that also has text.

`documents` chooses them, by the print that `print_marks` finds without OCR. `merging` makes one page of their
readings and the text layer. `typeset_files` tells the files whose covers and ornaments need no reading.
"""
