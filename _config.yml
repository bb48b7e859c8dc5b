title: Niching in Evolutionary Algorithms
author: the fpnlib authors
copyright: "2027"
only_build_toc_files: true
exclude_patterns: [".*", "_build", "venv", "lab", "tests", "fpnlib", "benchmarks"]

execute:
  # Never cached: a cache would pass a build whose library is broken. {eval} needs "inline".
  execute_notebooks: inline
  timeout: 300
  stderr_output: error

parse:
  myst_enable_extensions: [colon_fence, dollarmath, deflist, smartquotes]

bibtex_bibfiles: [book/references.bib]

sphinx:
  extra_extensions:
    - sphinx.ext.autodoc
    - sphinx.ext.napoleon
    - sphinx_exercise
    - sphinx-mathjax-offline
  local_extensions:
    fpnbook: book/_ext
  config:
    # Set this, as in https://github.com/OWNER/NAME, for the launch and edit buttons.
    repository_address: ""
    autodoc_member_order: bysource
    autodoc_typehints: none
    bibtex_default_style: plain
    bibtex_reference_style: author_year
    default_role: literal
    html_copy_source: false  # the sources hold the hidden tests
    html_scaled_image_link: false
    html_theme_options:
      navbar_persistent: []  # or there are two search boxes, and the phone menu stays shut
      use_download_button: false
      home_page_in_toc: true
    math_eqref_format: "({number})"
    napoleon_attr_annotations: false
    napoleon_use_ivar: true
    nb_eval_name_regex: ".+"
    nb_execution_raise_on_error: true
    nb_execution_show_tb: true
    nb_ipywidgets_js: {}
