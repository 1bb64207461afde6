# The portal of `npm start`. Anybody who can reach it may sign in, so it listens on loopback only.
# Paths are relative to packages/backend. Put your own settings in app-config.local.yaml.
app:
  title: GitOps Health demo
  baseUrl: http://localhost:3000
  listen:
    host: 127.0.0.1
    port: 3000
  extensions:
    - entity-card:gitops/health:
        config: { type: content }
    # On a narrow screen, a card of the side column would come before ours.
    - entity-card:catalog/about:
        config: { type: content }
    # The demo's catalog would leave these empty.
    - entity-card:catalog/depends-on-components: false
    - entity-card:catalog/depends-on-resources: false
    - entity-card:catalog/has-subcomponents: false
    - entity-card:catalog/links: false
    - entity-card:catalog/labels: false

organization:
  name: Acme

backend:
  baseUrl: http://localhost:7007
  listen:
    host: 127.0.0.1
    port: 7007
  cors:
    origin: [http://localhost:3000, http://127.0.0.1:3000]
    methods: [GET, HEAD, PATCH, POST, PUT, DELETE]
    credentials: true
  database:
    client: better-sqlite3
    connection:
      directory: ../../.data/demo
  actions:
    pluginSources: [catalog, gitops]
  logger:
    # A line for each request would bury the ones that matter.
    overrides:
      - matchers: { service: rootHttpRouter }
        level: warn

auth:
  providers:
    guest:
      userEntityRef: user:default/guest

# One process needs no event bus.
events:
  useEventBus: never

permission:
  enabled: true

catalog:
  rules:
    - allow: [Component, Resource, System, Group, User]
  processingInterval: { seconds: 30 }
  locations:
    - { type: file, target: ../../demo/catalog/org.yaml }
    - { type: file, target: ../../demo/catalog/shop.yaml }
    - { type: file, target: ../../demo/catalog/back-office.yaml }
    - { type: file, target: ../../demo/catalog/platform.yaml }

integrations:
  gitea:
    # The demo's repository, which `npm start` makes and serves.
    - { host: git.example.com, baseUrl: 'http://127.0.0.1:7008' }

kubernetes:
  serviceLocatorMethod: { type: multiTenant }
  clusterLocatorMethods: []

gitopsHealth:
  environments: [staging, production]
  catalog:
    # The catalog is small, and is still filling when the portal first starts.
    refreshInterval: 5s
  clusters:
    - name: staging
      environment: staging
      demo: true
      dump: { path: ../../demo/clusters/staging }
    - name: production
      environment: production
      demo: true
      dump: { path: ../../demo/clusters/production }
    - name: hub
      demo: true
      dump: { path: ../../demo/clusters/hub }
