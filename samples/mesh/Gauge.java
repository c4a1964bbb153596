import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.ontobus.manet.Delivery;
import org.ontobus.manet.Peer;
import org.ontobus.manet.Publication;

/** A gauge and a responder, as two peers on loopback. The argument is the folder of the flood sample's schemas. */
public final class Gauge {
    public static void main(String[] arguments) {
        try (Peer gauge = Peer.builder()
                        .name("gauge-7")
                        .schemas(Path.of(arguments[0]))
                        .port(0)
                        .start();
                Peer responder = Peer.builder()
                        .port(0)
                        .neighbour("127.0.0.1", gauge.port())
                        .start()) {
            // The responder has no schemas. It learns from the gauge what a Hazard is.
            CompletableFuture<Delivery> first = new CompletableFuture<>();
            responder.subscribe("Hazard", "severity = 'Severe'", first::complete);

            gauge.publish(reading("Minor", 1.2));
            gauge.publish(
                    Publication.of(reading("Severe", 4.6)).channel("eu.de").priority(9));

            Delivery hazard = first.join();
            System.out.println(hazard.publisher() + " on " + hazard.channel() + ": " + hazard.text());
        }
    }

    private static String reading(String state, double metres) {
        return """
                <Reading xmlns="urn:example:gauge" id="7" timestamp="2031-03-14T06:30:00Z">
                  <stream>Alder</stream><state>%s</state><metres>%s</metres>
                </Reading>""".formatted(state, metres);
    }
}
