# Model-written seeds.
format: 1
aspects:
  stability: [crash, crashes, bug, freezes, glitch, error, stopped working, buggy, won't open]
  speed: [slow, fast, lag, loading, laggy, responsive, battery drain]
  ease of use: [easy to use, intuitive, user friendly, confusing, simple, navigate, complicated]
  design: [design, interface, layout, theme, dark mode, font, icons]
  features: [feature, features, option, tools, functionality, customize, missing feature]
  account: [login, log in, sign in, password, account, logged out, verification]
  sync: [sync, syncing, backup, cloud, offline, lost data, across devices]
  updates: [update, new version, latest update, upgrade, old version]
  ads: [ads, advertising, adverts, pop ups, commercials]
  notifications: [notifications, alerts, reminders]
  price: [price, subscription, pay, free, premium, expensive, refund, charged]
  support: [customer support, customer service, developers, contacted, help desk]
