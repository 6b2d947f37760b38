site_name: Durak
site_description: Learn the card game Durak on games that you can step through, and record your own.
docs_dir: docs
site_dir: ../build/site
use_directory_urls: false
watch: [../games, overrides]

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: material
  custom_dir: overrides
  font: false
  favicon: assets/icon.svg
  icon:
    logo: material/cards-playing
  features:
    - content.code.copy
    - navigation.footer
    - navigation.tabs
    - toc.integrate
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: { icon: material/weather-night, name: Dark / Тёмная }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: { icon: material/weather-sunny, name: Light / Светлая }

extra_css: [assets/site/site.css]

extra:
  pyodide: !ENV [DURAK_PYODIDE, "https://cdn.jsdelivr.net/pyodide/v314.0.8/full/"]
  # Search from disk needs this shim, which the offline plugin would otherwise fetch from a CDN.
  polyfills: [assets/iframe-worker/shim.js]

markdown_extensions:
  - admonition
  - attr_list
  - md_in_html
  - tables
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true
      toc_depth: 2
      slugify: !!python/object/apply:pymdownx.slugs.slugify { kwds: { case: lower } }

hooks:
  - hooks/checker.py
  - hooks/course.py
  - hooks/gallery.py
  - hooks/languages.py
  - hooks/licences.py
  - hooks/named_cards.py
  - hooks/search_index.py

plugins:
  - durak
  # A query matches the start of a word. Stemming the index would cut Russian words too short.
  # hooks/search_patch.js puts its own step in place of the trimmer.
  - search:
      lang: en
      pipeline: [trimmer, stopWordFilter]
      separator: '[\s,.:;!?()\[\]«»“”"/—]+'
  - i18n:
      docs_structure: suffix
      reconfigure_search: false
      languages:
        - locale: en
          name: English
          default: true
        - locale: ru
          name: Русский
          site_name: Дурак
          site_description: Учитесь играть в дурака на партиях, которые можно листать, и записывайте свои.
          nav_translations:
            Home: Главная
            Learn: Курс
            Games and puzzles: Партии и задачи
            Contents: Оглавление
            Puzzles: Задачи
            Record your own: Своя партия
            Reference: Справочник
  - offline

nav:
  - Home: index.md
  - Learn:
      - learn/cards.md
      - learn/dealing.md
      - learn/simple.md
      - learn/simple-game.md
      - learn/road.md
      - learn/road-game.md
      - learn/podkidnoy.md
      - learn/perevodnoy.md
      - learn/middle-game.md
      - learn/counting.md
      - learn/endings.md
      - learn/glossary.md
  - Games and puzzles:
      # hooks/gallery.py adds a page for each record in games/.
      - Contents: games/index.md
  - Record your own:
      - record/tutorial.md
      - record/notation.md
      - record/check.md
      - record/publish.md
  - Reference:
      - reference/rules.md
      - reference/errors.md
      - reference/commands.md
      - reference/lessons.md
      - reference/json.md
      - reference/limits.md
      - reference/python.md
      - reference/bots.md
      - reference/architecture.md
      - reference/analysis.md
      - reference/coaching.md
      - reference/figures.md
