formatter:
  page_width: 110
