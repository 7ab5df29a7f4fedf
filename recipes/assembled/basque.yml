# Model-written: English words, each with the Basque stems that mean it. The multilingual encoder
# was never aligned on Basque, so training ties these words, and clauses with them, to the English.
room: gela logela
bed: ohe
mattress: koltxoi
pillow: burko buruko
sheets: izara maindire
towels: toalla eskuoihal
bathroom: komun bainugela bainu
shower: dutxa
wardrobe: armairu
window: leiho
balcony: balkoi
terrace: terraza
kitchen: sukalde
living room: egongela
dining room: jangela jantoki
furniture: altzari
heating: berogailu berokuntza
air conditioning: girotu
television: telebista
fridge: hozkailu
carpet: moketa
spacious: zabal espazio
big: handi haundi
small: txiki
comfortable: eroso
uncomfortable: deseroso
bright: argitsu
dark: ilun
clean: garbi
cleanliness: garbitasun garbiketa
tidy: txukun
dirty: zikin
smell: usain kirats
dust: hauts
damp: hezetasun
stain: orban
staff: langile
owners: jabe nagusi
host: anfitrioi ostalari
receptionist: harreragile
reception: harrera
service: zerbitzu arreta
treatment: tratu jarrera
friendly: jator atsegin adeitsu
rude: zakar
help: lagundu laguntz
waiter: zerbitzari
information: informazio azalpen
location: kokapen kokaleku
located: kokatu
near: gertu hurbil urbil ondoan alboan
far: urrun urruti
city centre: erdialde erdigune zentro zentru
station: geltoki
bus: autobus
train: tren
metro: metro
tram: tranbia
airport: aireportu
transport: garraio
on foot: oinez
minutes: minutu
neighbourhood: auzo
surroundings: inguru paraje
street: kale
city: hiri
village: herri
beach: hondartza
mountain: mendi
sea: itsas
views: bista ikuspegi paisai
shops: denda supermerkatu
breakfast: gosari gozari gosal
dinner: afari afal
lunch: bazkari bazkal
food: janari jateko jaki otordu
restaurant: jatetxe
bar: taberna
coffee: kafe
bread: ogi
cheese: gazta
fruit: fruta
drinks: edari
tasty: goxo gozo
buffet: buffet
pool: igerileku
garden: lorategi
gym: gimnasio
spa: bainuetxe sauna jacuzzi
elevator: igogailu
stairs: eskailer
parking: aparka parkin garaje
wifi: wifi
internet: internet konexio
building: eraikin
facilities: instalazio ekipa
decor: dekora apain
noise: zarata soinu
noisy: zaratatsu
quiet: lasai isil
hear: entzu
walls: horma pareta
soundproof: intsonoriza insonoriza
price: prezio salneurri
expensive: garesti
cheap: merke
pay: ordain
money: diru
quality: kalitate
hotel: hotel ostatu aterpe
house: etxe
apartment: apartamentu pisu
place: leku toki
stay: egonaldi
weekend: asteburu
holiday: opor
night: gaua gaue
children: ume haur
family: familia
recommend: gomenda
we will return: itzuli bueltatu
thanks: esker milesker
everything: dena guztia
good: ona onak ondo ongi egoki
excellent: bikain zoragarri primera paregabe ezinhobe aparta mundial
beautiful: polit eder
bad: txar gaizki eskas
old: zahar
new: berria
cold: hotz
hot: bero
problem: arazo
