site_name: My checked notes

theme:
  name: material
  font: false
  features:
    - content.code.copy

watch: [snippets]

plugins:
  - search
  - mathcheck:
      strict: true

markdown_extensions:
  - admonition
  - attr_list
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.superfences
  - pymdownx.tabbed:
      alternate_style: true
  # Last, so that the settings above are kept. Zensical runs no plugins and needs only this.
  - mathcheck
