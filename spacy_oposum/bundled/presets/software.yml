# Model-written seeds.
format: 1
aspects:
  ease of use: [easy to use, interface, intuitive, learning curve, navigation, clunky]
  features: [features, functionality, tools, automation, templates]
  reliability: [bugs, crashes, errors, downtime, stable]
  speed: [slow, fast, loading, lag, performance]
  integrations: [integrations, api, plugins, import, export, sync]
  reporting: [reports, dashboards, analytics, charts]
  customization: [customize, flexible, settings, configuration]
  setup: [setup, installation, onboarding, migration]
  documentation: [documentation, tutorials, training, guides]
  security: [security, permissions, privacy, login]
  support: [support, customer service, tickets, response time]
  price: [price, pricing, subscription, license, expensive]
