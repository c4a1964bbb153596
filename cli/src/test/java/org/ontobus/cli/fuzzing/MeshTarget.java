package org.ontobus.cli.fuzzing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.zip.CRC32C;
import org.ontobus.manet.aggregation.language.Query;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.custody.CustodySettings;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.host.Agenda;
import org.ontobus.manet.host.Counters;
import org.ontobus.manet.host.Host;
import org.ontobus.manet.host.MemoryShelf;
import org.ontobus.manet.host.Radio;
import org.ontobus.manet.leasing.Leases;
import org.ontobus.manet.link.LinkSettings;
import org.ontobus.manet.simulation.Sighting;
import org.ontobus.manet.station.Station;
import org.ontobus.manet.station.StationSettings;
import org.ontobus.manet.subscribing.Interest;
import org.ontobus.manet.wire.Garbage;
import org.ontobus.manet.wire.Packer;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.testing.Fixtures;

/**
 * Plays datagrams to a station that subscribes, publishes, carries and aggregates. An input is the station's role, and then
 * datagrams, each after {@link #BETWEEN} and the ticks to wait. Heads and checksums are added, since no fuzzer would guess
 * those. With the role {@link #CODE}, the rest is one coded event.
 */
final class MeshTarget implements Target {
    private static final String BETWEEN = "~~~";
    private static final char CODE = 'C';
    private static final char GATEWAY = 'G';
    private static final char PEER = 'P';
    private static final int TICK_MS = 20;
    private static final int LISTENER = 1;
    private static final int TALKER = 2;

    private final Edition edition = Sighting.edition();
    private final Query query = Query.of(
            "SELECT kind, COUNT(*), AVG(level), MAX(sector) FROM Sighting WHERE level > 1 GROUP BY kind EVERY 2s",
            edition);
    private final Edition rich = new Edition(EventTarget.ontology());
    private long nowMs;

    @Override
    public List<byte[]> seeds() {
        List<byte[]> seeds = new ArrayList<>();
        for (char role : new char[] {PEER, GATEWAY}) {
            for (int seconds : new int[] {1, 2, 3, 5, 8}) {
                seeds.add(recording(role, 1200, seconds));
                seeds.add(recording(role, 200, seconds));
            }
        }
        for (String document : EventTarget.documents()) {
            Oracle.accepts(() -> {
                Event event =
                        Fixtures.reader(rich.ontology()).read(document).events().get(0);
                seeds.add(new Packer()
                        .u8(CODE)
                        .raw(rich.codebook().encode(Envelope.of(event).marked("hops", 3L)))
                        .toBytes());
            });
        }
        return seeds;
    }

    @Override
    public void run(byte[] input) {
        if (input.length > 0 && input[0] == CODE) {
            decode(Arrays.copyOfRange(input, 1, input.length));
            return;
        }
        String[] parts = new String(input, ISO_8859_1).split(BETWEEN, 300);
        nowMs = 0;
        Station station = station(LISTENER, parts[0].startsWith("" + GATEWAY), 1200, datagram -> {});
        for (String part : List.of(parts).subList(1, parts.length)) {
            if (!part.isEmpty()) {
                pass(station, part.charAt(0) * TICK_MS);
                station.receive(datagram(part.substring(1).getBytes(ISO_8859_1)));
            }
        }
        pass(station, 5000);
    }

    private void decode(byte[] coded) {
        try {
            Oracle.assertWritten(rich.codebook().decode(coded, Fixtures.NOON).event());
        } catch (Garbage e) {
            throw new RefusedException(Code.MALFORMED, e.getMessage());
        }
    }

    private void pass(Station station, long ms) {
        long until = nowMs + ms;
        for (long due = station.host().agenda().run();
                nowMs < until;
                due = station.host().agenda().run()) {
            nowMs = Math.min(until, due);
        }
    }

    private Station station(int address, boolean gateway, int mtuBytes, Radio radio) {
        Host host = new Host(
                address,
                new Agenda(() -> nowMs),
                () -> Fixtures.NOON.plusMillis(nowMs),
                new SplittableRandom(address),
                radio,
                new MemoryShelf(),
                new Counters());
        Station station = new Station(
                host,
                StationSettings.DEFAULT.named("n" + address).with(new LinkSettings(mtuBytes, 250_000, null)),
                edition);
        if (gateway) {
            station.lead(edition);
            host.agenda().after(4000, new Leases(host, station.post())::interests);
        }
        station.custody().configure(CustodySettings.DEFAULT.carrying(true));
        station.subscriptions()
                .add(new Interest("Sighting", "level > 3"), (envelope, in) -> Format.JSONLD.write(envelope.event()));
        station.custody()
                .subscribe(
                        "app",
                        List.of(new Interest("Sighting", "kind = 'fire'")),
                        (envelope, in, acknowledgement) -> acknowledgement.acknowledge());
        station.aggregates().ask(query, result -> {});
        host.agenda().after(100, () -> station.publishDurably(sighting(station, "fire"), edition));
        host.agenda()
                .after(
                        1500,
                        () -> List.of("flood", "fire", "slide")
                                .forEach(kind -> station.publish(sighting(station, kind), edition)));
        host.agenda().after(2500, () -> station.fetcher().fetch("urn:uuid:1", Duration.ofSeconds(2), result -> {}));
        return station;
    }

    private static Envelope sighting(Station station, String kind) {
        String document = new Sighting(kind, "Elm", 500).document(Fixtures.NOON);
        return Envelope.of(
                station.read(reader -> reader.read(document)).result().events().get(0));
    }

    /** What the listener hears from a real neighbour. It draws the same numbers in each run, so the answers fit. */
    private byte[] recording(char role, int mtuBytes, int seconds) {
        nowMs = 0;
        List<byte[]> heard = new ArrayList<>();
        List<byte[]> said = new ArrayList<>();
        Station listener = station(LISTENER, role == GATEWAY, 1200, said::add);
        Station talker = station(TALKER, role != GATEWAY, mtuBytes, heard::add);
        Packer recording = new Packer().u8(role);
        long lastMs = 0;
        while (nowMs < 1000L * seconds) {
            pass(listener, TICK_MS);
            said.forEach(talker::receive);
            said.clear();
            talker.host().agenda().run();
            for (byte[] datagram : heard) {
                recording
                        .raw(BETWEEN.getBytes(ISO_8859_1))
                        .u8((int) (nowMs - lastMs) / TICK_MS)
                        .raw(datagram, 5, datagram.length - 2);
                lastMs = nowMs;
                listener.receive(datagram);
                pass(listener, 0);
            }
            heard.clear();
        }
        return recording.toBytes();
    }

    private static byte[] datagram(byte[] body) {
        Packer datagram = new Packer().u8(0xE1).i32(TALKER).raw(body);
        CRC32C check = new CRC32C();
        check.update(datagram.toBytes());
        return datagram.u16((int) check.getValue()).toBytes();
    }
}
