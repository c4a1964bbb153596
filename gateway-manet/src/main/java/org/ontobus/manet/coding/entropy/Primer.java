package org.ontobus.manet.coding.entropy;

import java.util.List;

/** What the {@link TextModel} learns before any event. It is part of the format: a change needs a new version. */
final class Primer {
    /** Bars and the ends of lines divide the texts. */
    private static final String TEXTS = """
            A warning is in effect for the following areas until further notice. People who live near the river should move \
            to higher ground now, and stay away from low bridges. Do not drive through water. Heavy rain and strong winds \
            are expected this afternoon and will continue through the night, with gusts of up to 90 km/h along the coast.
            Severe thunderstorms with large hail may cause damage to buildings, trees and power lines. Take shelter indoors, \
            keep away from windows, and follow the instructions of your local emergency services. For more information, \
            please listen to the radio or visit our website. The next update will be issued at 10:30 on Monday morning.
            An earthquake of magnitude 5.8 occurred about 40 km north of the city, at a depth of 12 km. There is no tsunami \
            threat at this time. Snow and ice will make travel dangerous in the mountains, where temperatures could fall \
            below zero. A fire has been reported in the forest to the southwest; residents must be ready to leave the area.
            The road is closed in both directions because of an accident. Trains and buses are delayed or cancelled between \
            the central station and the airport. The order was shipped from the warehouse and has not yet been received. \
            THIS IS ONLY A TEST OF THE PUBLIC ALERT SYSTEM AND NO ACTION IS REQUIRED FROM PEOPLE WITHIN THE WARNING AREA.
            Es besteht Gefahr für die Bevölkerung durch Sturm und Hochwasser, schließen Sie Fenster und Türen.
            Des pluies très fortes sont prévues dans la région, et les habitants doivent rester à l'abri.
            Se esperan lluvias y vientos en el norte de la provincia, según la información del servicio.
            Внимание, ожидается сильный ветер и дождь|大雨と強風に注意してください
            http://www.example.org/data/index.html|https://www.example.com/api/v1/events?id=42&type=json|urn:example:item:7
            http://www.w3.org/2001/XMLSchema#|http://www.w3.org/ns/|https://schema.org/|http://purl.org/|urn:ontobus:
            mailto:info@example.net|https://example.gov/images/map.png|data:image/jpeg;base64,|data:image/png;base64,
            text/plain|text/html|application/xml|application/json|image/png|POINT (|LINESTRING (|MULTIPOLYGON (((|POLYGON ((
            en|en-US|en-GB|de|de-DE|fr|fr-FR|es|it|pt|nl|en|true|false|yes|no|none|unknown|other|open|closed|on|off|ok|error
            name|value|type|id|code|status|time|source|version|level|unit|text|description|location|latitude|longitude|speed
            temperature|humidity|pressure|battery|height|position|address|contact|group|link|color|start|end|detail|count
            sensor-1|node-2|peer-3|unit 14|team-a|gateway|device_07|station|vehicle|truck|alpha|bravo|north|south|east|west
            Flood|Storm|Wind|Rain|Fire|Weather Service|National|County|District|Region|Main Street|Lake|Valley|Island|Centre
            Adams|Baker|Clark|Diaz|Edwards|Fischer|Garcia|Hansen|Ivanov|Jones|Kumar|Lopez|Martin|Novak|Owens|Petersen|Quinn
            Rossi|Smith|Taylor|Urban|Vega|Williams|Xu|Young|Zhang|Anna|Maria|John|David|London|Berlin|Paris|New York|Tokyo
            A1|B27|C-304|DE|EU|US|GPS|UTC|XK9|FJ58|QZW|HMV6|1.0.3|2.14|192.168.0.75:8080|2031-07-19 08:45:26|PT15M|P1D|-3.5E-4
            0123456789|9081726354|5647382910|3f9a1c7e5b2d8046|e4b07d6a92c1f583|A7F3C91E5D0B8264|+44 20 7946 0958|50%|(a) [b]
            """;

    private Primer() {}

    static List<String> texts() {
        return List.of(TEXTS.split("[|\n]"));
    }
}
