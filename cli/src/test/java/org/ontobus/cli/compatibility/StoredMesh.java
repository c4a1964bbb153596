package org.ontobus.cli.compatibility;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ontobus.cli.compatibility.Release.reading;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.io.FileUtils;
import org.ontobus.manet.aggregation.Inquiry;
import org.ontobus.manet.aggregation.language.Queries;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.host.Agenda;
import org.ontobus.manet.host.Counters;
import org.ontobus.manet.host.Host;
import org.ontobus.manet.host.MemoryShelf;
import org.ontobus.manet.host.Shelf;
import org.ontobus.manet.link.Frame;
import org.ontobus.manet.link.LinkSettings;
import org.ontobus.manet.simulation.Air;
import org.ontobus.manet.simulation.Wiring;
import org.ontobus.manet.simulation.World;
import org.ontobus.manet.station.Station;
import org.ontobus.manet.station.StationSettings;
import org.ontobus.manet.storing.DiskShelf;
import org.ontobus.manet.subscribing.Interest;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.Schemas;

/**
 * A gauge and a responder on a simulated channel. {@link #make} records all that the gauge sends, openly and under a key, and
 * stores both their folders while the gauge holds an event that the responder has yet to get.
 */
final class StoredMesh {
    private static final List<String> NAMES = List.of("gauge", "responder");
    private static final Air.Channel CHANNEL = Air.Channel.CLEAR;
    private static final LinkSettings OPEN = LinkSettings.DEFAULT.withMtu(600);
    private static final String KEY = "the secret of this mesh";
    private static final String LOW = reading("Alder", 1, 0);
    private static final String HIGH = reading("Alder", 5, 10);
    private static final String DURABLE = reading("Birch", 6, 20);
    private static final String MISSED = reading("Birch", 7, 30);

    private final Release release;
    private final Edition river;

    StoredMesh(Release release) {
        this.release = release;
        river = new Edition(Schemas.read(List.of(release.given("river.ttl"))).compile());
    }

    /** Without its lock. */
    static void keep(Path data, Path kept) throws IOException {
        FileUtils.copyDirectory(
                data.toFile(), kept.toFile(), file -> !file.getName().endsWith(".lock"));
    }

    void make(Path scratch) throws IOException {
        record("sealed-packets.txt", OPEN.withKey(KEY));
        World world = record("packets.txt", OPEN);
        ((Wiring) world.topology()).set(0, 1, false);
        publish(world.station(0), MISSED, true);
        world.run(Duration.ofSeconds(5));
        for (int node = 0; node < NAMES.size(); node++) {
            try (DiskShelf disk = DiskShelf.open(scratch.resolve(NAMES.get(node)))) {
                copy(world.station(node).host().shelf(), disk);
            }
            keep(scratch.resolve(NAMES.get(node)), release.folder().resolve(NAMES.get(node)));
        }
    }

    /** A responder without schemas hears the gauge's packets at their times, under the address that they were sent to. */
    void assertPacketsAreUnderstood(boolean sealed) throws IOException {
        List<String> lines =
                Files.readAllLines(release.folder().resolve(sealed ? "sealed-packets.txt" : "packets.txt"));
        AtomicLong nowMs = new AtomicLong();
        Host host = new Host(
                HexFormat.fromHexDigits(lines.get(0).replace("to ", "")),
                new Agenda(nowMs::get),
                () -> World.START.plusMillis(nowMs.get()),
                new SplittableRandom(1),
                datagram -> {},
                new MemoryShelf(),
                new Counters());
        Station responder =
                new Station(host, settings(1, sealed ? OPEN.withKey(KEY) : OPEN), new Edition(Schemas.NONE.compile()));
        List<String> got = subscribe(responder);
        for (String line : lines.subList(1, lines.size())) {
            String[] packet = line.split(" ", -1);
            while (nowMs.get() <= Long.parseLong(packet[0])) {
                host.agenda().run();
                nowMs.incrementAndGet();
            }
            responder.receive(HexFormat.of().parseHex(packet[1]));
        }
        nowMs.addAndGet(1000);
        host.agenda().run();

        assertThat(got).containsExactlyInAnyOrder("live Alder 5", "durable Birch 6");
        assertThat(host.counters().snapshot())
                .doesNotContainKeys(
                        "dropped.garbage", "dropped.unknown-kind", "dropped.other-version", "dropped.wrong-key");
        assertThat(host.counters().get(Frame.AGGREGATE_REPORT.counter)).isPositive();
    }

    /** Neither has schemas but those in its folder. What the responder has had does not come again. */
    void assertFoldersAreWhole(Path scratch) throws IOException {
        World world = new World(Wiring.line(2), CHANNEL, 2);
        Edition none = new Edition(Schemas.NONE.compile());
        world.run(Duration.ofMinutes(5));
        for (int node = 0; node < NAMES.size(); node++) {
            try (DiskShelf disk = DiskShelf.open(release.unpack(NAMES.get(node), scratch))) {
                copy(disk, world.start(node, settings(node, OPEN), none).host().shelf());
            }
            world.start(node, settings(node, OPEN), none);
        }
        List<String> got = subscribe(world.station(1));
        world.run(Duration.ofMinutes(1));

        assertThat(got).containsExactly("durable Birch 7");
        assertThat(world.station(0).custody().outstanding()).isZero();
    }

    private World record(String file, LinkSettings link) throws IOException {
        World world = new World(Wiring.line(2), CHANNEL, 1);
        Station gauge = world.start(0, settings(0, link), river);
        // With another core than the gauge's, as a later release will have, so that the gauge's is in the packets.
        Station responder = world.start(
                1,
                settings(1, link),
                new Edition(Schemas.NONE.compileOn(river.ontology().core() + "# later")));
        List<String> lines = new ArrayList<>(
                List.of("to " + HexFormat.of().toHexDigits(responder.host().address())));
        world.air().observe((node, datagram) -> {
            if (node == 0) {
                lines.add(world.elapsed().toMillis() + " " + HexFormat.of().formatHex(datagram));
            }
        });
        List<String> got = subscribe(responder);
        publish(gauge, LOW, false);
        world.run(Duration.ofSeconds(10));
        publish(gauge, HIGH, false);
        publish(gauge, DURABLE, true);
        Inquiry inquiry = new Inquiry(
                gauge.aggregates(), Queries.parse("", "SELECT MAX(level) FROM Reading EVERY 5s"), result -> {});
        inquiry.review(List.of(river));
        world.run(Duration.ofSeconds(15));
        inquiry.close();

        assertThat(got).hasSize(2);
        Files.writeString(release.folder().resolve(file), String.join("\n", lines) + "\n");
        return world;
    }

    private static StationSettings settings(int node, LinkSettings link) {
        return StationSettings.DEFAULT.named(NAMES.get(node)).with(link);
    }

    private static List<String> subscribe(Station station) {
        List<String> got = new ArrayList<>();
        station.subscriptions()
                .add(
                        new Interest("Reading", "gauge = 'Alder' AND level > 4"),
                        (envelope, edition) -> got.add("live " + content(envelope)));
        station.custody()
                .subscribe("log", List.of(new Interest("Reading", "gauge = 'Birch'")), (envelope, edition, answer) -> {
                    got.add("durable " + content(envelope));
                    answer.acknowledge();
                });
        return got;
    }

    private static String content(Envelope envelope) {
        return Format.JSONLD
                .write(envelope.event())
                .replaceFirst(".*\"gauge\":\"(\\w+)\".*\"level\":(\\d+).*", "$1 $2");
    }

    private static void publish(Station station, String document, boolean durable) {
        Station.Read read = station.read(reader -> reader.read(document));
        Envelope envelope = Envelope.of(read.result().events().get(0));
        if (durable) {
            station.publishDurably(envelope, read.edition());
        } else {
            station.publish(envelope, read.edition());
        }
    }

    private static void copy(Shelf from, Shelf to) {
        from.keys("").forEach(key -> to.put(key, from.get(key)));
    }
}
