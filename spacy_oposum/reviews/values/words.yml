# The words of columns' names, by what they mean. A word may have several meanings. Letter case,
# accents and a plural "s" are ignored, and compounds such as "Bewertungstext" are taken apart.

# What customers wrote
review: >-
  review reseña ressenya avis recensione recensioni rezension rezensionen avaliação iritzia recensie
  recenzja recenze recension anmeldelse arvostelu critique bewertung beoordeling testimonial ulasan
  отзыв 评论 評論 评价 レビュー 口コミ 리뷰 후기
feedback: >-
  feedback opinion opiniones opinió opinião opinione opinia opinii verbatim meinung mening palaute omdöme
  said erfahrung erfahrungsbericht ervaring rückmeldung yorum complaint 反馈 感想
comment: >-
  comment remark message reason why thought experience comentario comentari commentaire kommentar
  kommentare commento commenti komentarz komentář komentar iruzkina opmerking opmerkingen toelichting
  anmerkung anmerkungen remarque experiencia mensaje nachricht warum pourquoi waarom комментарий
  コメント 댓글
text: >-
  text body content caption tweet narrative sentence texto testua texte inhalt testo tekst treść
  contenido contenu conteúdo inhoud cuerpo текст 内容 本文 내용
description: description descripción descrição descrizione beschreibung omschrijving opis detail
answer: response answer respuesta resposta réponse antwort antwoord risposta odpowiedź submission
advice: advice
overall: overall general gesamt global globale algemeen
liked: >-
  like liked pro positive positif positivo positiv positief advantage strength plus best good vorteil
  vorteile ventaja vantagem vantagens avantage voordelen pluspunten klady zalety gustó gusta gustado gefallen
  gefällt gefiel aimé apprécié plu piaciuto gostou bevallen достоинства плюсы 优点
disliked: >-
  dislike disliked con contra contro negative negatif negativo negativ negatief disadvantage weakness
  drawback downside minus worst bad improve improved improvement suggestion nachteil nachteile
  desventaja desvantagem desvantagens inconvénient inconveniente nadelen minpunten zápory wady mejorar mejora
  verbessern verbesserung besser améliorer amélioration mieux migliorare melhorar verbeteren beter
  sugerencia déplu gestört недостатки минусы 缺点
negation: not didn didnt least no nicht wenigsten weniger pas moins menos non meno não niet minst
# These also open many a short review, so they are no proof of a header.
weak: good bad best worst plus like star no not non at by general
title: >-
  title headline summary subject heading header título títol titre titel titolo tytuł überschrift
  betreff asunto başlık заголовок 标题 タイトル 제목
translation: translated translation english eng en traducción traduction übersetzung vertaling
copy: original clean cleaned processed markdown html raw token lemma snippet excerpt preview

# What others wrote
vendor: >-
  reply replie replied owner seller vendor merchant developer management manager host propietario
  vendedor vendeur verkäufer händler inhaber eigenaar reactie ответ 回复
staff: >-
  internal private agent staff admin moderator moderation support csr rep operator crm followup
  follow resolution action intern interne interno interna interner mitarbeiter medewerker agente
  team teammate assignee qa csm technician warehouse kundendienst conseiller
note: >-
  note memo log nota notiz notizen notitie observación observaciones observação vermerk bemerkung
  poznámka notatka

# Ratings and dates
rating: >-
  rating star score rate rated grade note nota bewertung sterne punkte puntuación puntuació valoración
  valoració calificación estrella estrelle estrela étoile notation voto stelle valutazione puntuazioa
  avaliação classificação beoordeling sterren cijfer waardering ocena hodnocení betyg arvosana puan
  оценка рейтинг 评分 星级 評価 평점 별점
metric: nps csat satisfaction satisfacción zufriedenheit tevredenheid
scale: scale max
date: >-
  date time timestamp datetime at when month day fecha datum data zeit zeitpunkt zeitstempel
  horodateur tijdstempel dato tarih tanggal päivämäärä дата 日期 时间 日付 日時 날짜 작성일
posted: created posted published submitted submit written recorded publicación publication erstellt 投稿
event: >-
  updated update modified edited stay stayed order purchase visit experience experienced added travel
  check checkin delivery flown compra achat kauf bestell aufenthalt séjour estancia
collected: >-
  scraped scrape scraping crawled crawl retrieval retrieved fetched extracted extraction collected
  collection exported export imported downloaded ingested loaded snapshot seen since birth joined
  signup registered release released

# Products and people
product: product producto producte produktua produit produkt prodotto produto ürün produk товар 商品 产品 상품
item: >-
  asin sku item hotel hotela app restaurant restaurante ristorante business listing property offering
  artikel artículo articolo
thing: >-
  model place store shop company brand entity venue book movie film game course firm article
  application package variant branch modelo modell modèle clothing drug airline car vehicle wine beer
  tour attraction school software tool gadget phone offer accommodation employer workshop clinic
  hospital filiale tienda magasin winkel loja marca marque marke merk établissement unterkunft
work: book isbn movie film game album imdb publisher director
barcode: ean upc gtin isbn
parent: parent
id: id code handle slug key number no nr ref uuid nummer numero código
name: name nombre nom nome naam nazwa название имя 名称 名
person: >-
  user username reviewer author customer profile guest buyer client consumer member nickname by first
  last surname who person writer poster respondent traveler traveller patient shopper visitor account
  cust lead prospect supplier subscriber participant employee student passenger usuario usuário autor auteur autore cliente kunde kunden
  benutzer nutzer verfasser utente utilisateur klant gebruiker gast huésped автор 用户 작성자
contact: >-
  email mail phone telephone tel mobile address postcode zip ip contact correo teléfono telefon
  téléphone telefoon dirección adresse adres anschrift kontakt contacto coordonnées
site: source platform site website channel provider origin portal ota quelle fuente plattform plateforme

# Beside another word, these turn it into a fact about the review: "review_url", "rating_count".
statistic: >-
  count total num n average avg mean length helpful helpfulness vote thumb upvote price quantity qty
  age year index size anzahl durchschnitt promedio moyenne gemiddelde
detail: >-
  language lang type status version tag location country nationality city image picture photo verified
  sentiment keyword topic aspect theme category role job kategorie categoría catégorie
label: label
link: url link

# These add nothing.
filler: >-
  the of a your my our what did do you about for to out and de del la le du des der die das van het
  field attribute value im unix utc given open free full main display other additional reviewed
  l d purchased bought properties post
