- id: unlombok
  name: unlombok
  description: Replace Lombok with the plain Java that it stands for.
  entry: unlombok apply --hook
  language: rust
  types: [java]
  require_serial: true

- id: unlombok-check
  name: unlombok check
  description: Fail if a Java file uses Lombok.
  entry: unlombok check --hook
  language: rust
  types: [java]
  require_serial: true

- id: unlombok-new
  name: unlombok check --since
  description: Fail on a new use of Lombok, or on a new field that equals, hashCode, toString or a builder lacks.
  entry: unlombok check --hook --since HEAD
  language: rust
  types: [java]
  require_serial: true
