site_name: freecell-widget
site_description: FreeCell inside Jupyter, with a card table, a game model and a solver
site_dir: .scratch/site
use_directory_urls: false # The built site then opens from disk.
theme:
  name: material
  font: false
  icon: { logo: material/cards-playing }
  features: [navigation.sections, navigation.footer, content.code.copy]
  palette:
    - { media: "(prefers-color-scheme: light)", scheme: default, primary: teal }
    - { media: "(prefers-color-scheme: dark)", scheme: slate, primary: teal }
extra_css: [examples.css]
validation: { omitted_files: warn, absolute_links: warn, unrecognized_links: warn, anchors: warn }
markdown_extensions: [tables, pymdownx.highlight, pymdownx.superfences, pymdownx.snippets, toc: { permalink: true, toc_depth: 3 }]
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            extensions: [scripts/docstring_examples.py]
            docstring_options: { warn_unknown_params: false, warn_missing_types: false }
            docstring_section_style: list
            filters: ["!^_", "!^(open|session|snapshot|from_snapshot)$"]
            heading_level: 3
            inherited_members: true
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_root_full_path: false
            show_root_heading: true
            show_source: false
nav:
  - Start: index.md
  - Guides:
      - For a player who is stuck: guides/stuck.md
      - For a player: guides/player.md
      - For a teacher of strategy: guides/teacher.md
      - For a lecturer: guides/lecturer.md
      - For an analyst: guides/analyst.md
  - Topics:
      - playing.md
      - advice.md
      - course.md
      - studies.md
      - publishing.md
      - reader.md
      - solver.md
      - difficulty.md
      - search.md
      - marking.md
  - Reference:
      - glossary.md
      - api.md
      - command.md
      - formats.md
      - hosts.md
      - figures.md
  - The project:
      - architecture.md
      - contributing.md
      - changelog.md
