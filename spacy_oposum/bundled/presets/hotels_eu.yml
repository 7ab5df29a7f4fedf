# Model-written seeds in Basque, for the multilingual pipeline.
format: 1
aspects:
  gelak: [gela, logela, ohea, komuna, dutxa, zabala, koltxoia, aire girotua, erosoa, toallak]
  garbitasuna: [garbia, garbitasuna, txukuna, zikina, orbanak, usaina, hautsa, hezetasuna]
  zerbitzua: [langileak, zerbitzua, atsegina, jatorra, tratua, harrera, arreta, jabeak, laguntza, nagusia]
  kokapena: [kokapena, kokatuta, erdialdea, gertu, urrun, metroa, geltokia, auzoa, oinez, ingurua]
  janaria: [gosaria, janaria, buffeta, jatetxea, kafea, afaria, bazkaria, taberna, edariak]
  instalazioak: [instalazioak, igerilekua, gimnasioa, igogailua, aparkalekua, wifia, eraikina, dekorazioa, lorategia]
  zarata: [zarata, zaratatsua, isila, isiltasuna, lasaia, entzuten, hormak]
  prezioa: [prezioa, kalitate prezioa, garestia, merkea, ordaindu, dirua]
