package org.ontobus.manet;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.simulation.Air;
import org.ontobus.manet.simulation.Sighting;
import org.ontobus.manet.simulation.Wiring;
import org.ontobus.manet.simulation.World;
import org.ontobus.manet.station.Station;
import org.ontobus.manet.station.StationSettings;
import org.ontobus.manet.subscribing.Interest;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.events.Event;

/** Simulated stations, by default in a line, with all that each has been delivered. */
public final class TestMesh {
    public static final Edition SIGHTINGS = Sighting.edition();
    public static final Edition NO_SCHEMAS = new Edition(Schemas.NONE.compile());

    public final Wiring wiring;
    public final World world;

    public TestMesh(Wiring wiring, double loss, long seed, StationSettings settings) {
        this.wiring = wiring;
        world = new World(wiring, new Air.Channel(2_000_000, loss), seed);
        for (int node = 0; node < wiring.nodes(); node++) {
            world.start(node, settings, SIGHTINGS);
        }
    }

    public static TestMesh line(int nodes) {
        return new TestMesh(Wiring.line(nodes), 0, 1, StationSettings.DEFAULT);
    }

    public static String sighting(String kind, String sector) {
        return new Sighting(kind, sector, 500).document(World.START);
    }

    public List<Envelope> subscribe(int node, String type, String selector) {
        List<Envelope> got = new ArrayList<>();
        world.station(node).subscriptions().add(new Interest(type, selector), (envelope, edition) -> got.add(envelope));
        return got;
    }

    /** Gives the identity of its first event. */
    public String publish(int node, String document) {
        return publish(node, document, Envelope::of);
    }

    public String publish(int node, String document, Function<Event, Envelope> wrap) {
        Station station = world.station(node);
        Station.Read read = station.read(reader -> reader.read(document));
        read.result().events().forEach(event -> station.publish(wrap.apply(event), read.edition()));
        return read.result().events().get(0).id();
    }

    public void run(double seconds) {
        world.run(Duration.ofMillis((long) (1000 * seconds)));
    }

    public long count(int node, String name) {
        return world.station(node).host().counters().get(name);
    }

    public static List<String> ids(List<Envelope> envelopes) {
        return envelopes.stream().map(envelope -> envelope.event().id()).toList();
    }
}
