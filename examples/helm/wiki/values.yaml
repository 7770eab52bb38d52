replicas: 1
database:
  host: localhost
  password: ""
settings:
  title: Wiki
  banner: This is a demonstration
