# The generator knows no file types but this one.
content_type_overrides:
  application/gzip: application/octet-stream
  application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: application/octet-stream
post_hooks: []
