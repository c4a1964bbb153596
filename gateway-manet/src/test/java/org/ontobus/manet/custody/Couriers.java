package org.ontobus.manet.custody;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.TestMesh;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.link.LinkSettings;
import org.ontobus.manet.simulation.Wiring;
import org.ontobus.manet.station.Station;
import org.ontobus.manet.station.StationSettings;
import org.ontobus.manet.subscribing.Interest;
import org.ontobus.ontology.events.Event;

/** Named stations in the simulator, whose durable subscriptions are taken up again when they restart. */
final class Couriers {
    static final StationSettings NARROW = StationSettings.DEFAULT.with(new LinkSettings(200, 250_000, null));

    final TestMesh mesh;
    private final StationSettings settings;
    private final Map<Integer, List<String>> got = new HashMap<>();
    private final Map<Integer, List<Consumer<Station>>> setUp = new HashMap<>();
    private final Map<Integer, Edition> editions = new HashMap<>();

    Couriers(Wiring wiring, double loss, long seed, StationSettings settings) {
        this.settings = settings;
        mesh = new TestMesh(wiring, loss, seed, settings);
        IntStream.range(0, wiring.nodes()).forEach(this::restart);
    }

    static Couriers on(Wiring wiring) {
        return new Couriers(wiring, 0, 1, StationSettings.DEFAULT);
    }

    void restart(int node) {
        Station station =
                mesh.world.start(node, settings.named("n" + node), editions.getOrDefault(node, TestMesh.SIGHTINGS));
        setUp.getOrDefault(node, List.of()).forEach(step -> step.accept(station));
    }

    void restart(int node, Edition edition) {
        editions.put(node, edition);
        restart(node);
    }

    /** Does it now, and at each restart. */
    void always(int node, Consumer<Station> step) {
        setUp.computeIfAbsent(node, unused -> new ArrayList<>()).add(step);
        step.accept(mesh.world.station(node));
    }

    void configure(int node, CustodySettings custody) {
        always(node, station -> station.custody().configure(custody));
    }

    void carry(int node) {
        configure(node, CustodySettings.DEFAULT.carrying(true));
    }

    void lead(int node) {
        always(node, station -> station.lead(TestMesh.SIGHTINGS));
    }

    void subscribe(int node, String selector) {
        always(
                node,
                station -> station.custody()
                        .subscribe(
                                "app",
                                List.of(new Interest("Sighting", selector)),
                                (envelope, edition, acknowledgement) -> {
                                    got(node).add(envelope.event().id());
                                    acknowledgement.acknowledge();
                                }));
    }

    List<String> got(int node) {
        return got.computeIfAbsent(node, unused -> new ArrayList<>());
    }

    String publish(int node, String kind) {
        return publish(node, TestMesh.sighting(kind, "Elm"), Envelope.USUAL_PRIORITY, null);
    }

    String publish(int node, String document, int priority, @Nullable Instant expires) {
        Station station = mesh.world.station(node);
        Station.Read read = station.read(reader -> reader.read(document));
        Event event = read.result().events().get(0);
        station.publishDurably(new Envelope(event, "", "", Map.of(), priority, expires, false), read.edition());
        return event.id();
    }

    List<String> publishMany(int node, int count) {
        return Stream.generate(() -> publish(node, "fire")).limit(count).toList();
    }

    Custody custody(int node) {
        return mesh.world.station(node).custody();
    }

    List<Receipt> receipts(int node) {
        List<Receipt> receipts = new ArrayList<>();
        always(node, station -> station.custody().onReceipt(receipts::add));
        return receipts;
    }

    /** Has two nodes in range for a while. */
    void visit(int one, int other, double seconds) {
        mesh.wiring.set(one, other, true);
        mesh.run(seconds);
        mesh.wiring.set(one, other, false);
        mesh.run(20);
    }
}
