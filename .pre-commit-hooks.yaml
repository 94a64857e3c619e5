- id: unlombok
  name: unlombok
  description: Replace Lombok with the plain Java that it stands for.
  entry: unlombok apply
  language: rust
  types: [java]
  require_serial: true

- id: unlombok-check
  name: unlombok check
  description: Fail if a Java file uses Lombok.
  entry: unlombok check
  language: rust
  types: [java]
  require_serial: true
