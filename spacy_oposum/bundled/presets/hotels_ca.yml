# Model-written seeds in Catalan, for the multilingual pipeline.
format: 1
aspects:
  habitacions: [habitació, llit, bany, dutxa, espaiosa, matalàs, coixins, aire condicionat, còmode, tovalloles]
  neteja: [net, neta, neteja, brut, bruta, taques, olor, pols, humitat]
  servei: [personal, servei, amable, tracte, recepció, atenció, recepcionista, atent, maleducat, propietaris]
  ubicació: [ubicació, situació, situat, cèntric, a prop, metro, estació, barri, a peu, entorn]
  menjar: [esmorzar, menjar, bufet, restaurant, cafè, sopar, dinar, deliciós, bar, begudes]
  instal·lacions: [instal·lacions, piscina, gimnàs, spa, ascensor, aparcament, pàrquing, wifi, edifici, decoració]
  soroll: [soroll, sorollós, tranquil, silenci, insonorització, parets primes, se sent]
  preu: [preu, qualitat preu, car, tarifa, barat, econòmic, pagar, cobrar]
