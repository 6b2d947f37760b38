site_name: Durak
docs_dir: docs
site_dir: ../build/site
use_directory_urls: false
theme:
  name: material
  font: false
markdown_extensions: [admonition, attr_list, md_in_html, tables, pymdownx.superfences]
plugins:
  - search
  - i18n:
      docs_structure: suffix
      languages:
        - { locale: en, name: English, default: true }
        - { locale: ru, name: Русский }
extra:
  pyodide: !ENV [DURAK_PYODIDE, "https://cdn.jsdelivr.net/pyodide/v314.0.8/full/"]
