- id: durak-fmt
  name: durak fmt
  description: Rewrite records of Durak in the canonical layout.
  entry: durak fmt --write
  language: python
  files: (?i)\.durak$

- id: durak-check
  name: durak check
  description: Check every move of records of Durak against the rules.
  entry: durak check
  language: python
  files: (?i)\.durak$
