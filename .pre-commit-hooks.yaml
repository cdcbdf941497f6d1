- id: ontrust
  name: ontrust
  description: Check what the staged agent config runs or widens
  entry: ontrust scan --staged
  language: golang
  # Any file can be a script that a hook reaches, and a deleted one can be a guard.
  always_run: true
  pass_filenames: false
