package org.ontobus.manet.link;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.manet.host.Agenda;
import org.ontobus.manet.host.Counters;
import org.ontobus.manet.host.Host;
import org.ontobus.manet.host.MemoryShelf;

class LinkTest {
    private static final MeshKey KEY = new MeshKey("a secret of the river valley");

    private long nowMs = 1_000_000;
    private final List<End> ends = new ArrayList<>();
    private final SplittableRandom random = new SplittableRandom(7);
    private double loss;

    /** A link whose datagrams reach all the others a millisecond later. */
    private final class End {
        final Host host;
        final Link link;
        final List<byte[]> sent = new ArrayList<>();
        final List<byte[]> frames = new ArrayList<>();
        long skewMs;

        End(LinkSettings settings) {
            host = new Host(
                    ends.size() + 1,
                    new Agenda(() -> nowMs),
                    () -> Instant.ofEpochMilli(nowMs + skewMs),
                    random.split(),
                    this::transmit,
                    new MemoryShelf(),
                    new Counters());
            link = new Link(host, settings);
            link.on(Frame.DATA, (neighbour, frame) -> frames.add(frame.rest()));
            ends.add(this);
        }

        void transmit(byte[] datagram) {
            sent.add(datagram);
            for (End other : ends) {
                if (other != this && random.nextDouble() >= loss) {
                    other.host.agenda().after(1, () -> other.link.receive(datagram));
                }
            }
        }

        void broadcast(byte[] content) {
            link.broadcast(Frame.DATA.begin().raw(content), Urgency.DATA);
        }

        long dropped(String reason) {
            return host.counters().dropped(reason);
        }
    }

    private void run(long millis) {
        for (long end = nowMs + millis; nowMs < end; nowMs++) {
            ends.forEach(each -> each.host.agenda().run());
        }
    }

    private byte[] noise(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void framesOfEverySizeFitTheLeastMtu(boolean sealed) {
        LinkSettings small = new LinkSettings(200, 250_000, sealed ? KEY : null);
        End a = new End(small);
        End b = new End(small);
        List<byte[]> contents = IntStream.range(0, 600).mapToObj(this::noise).toList();
        contents.forEach(a::broadcast);
        contents.forEach(content -> a.link.send(2, Frame.DATA.begin().raw(content), Urgency.DATA, () -> {}));
        run(5000);

        assertThat(a.sent).allMatch(datagram -> datagram.length <= 200);
        assertThat(b.frames)
                .containsExactlyElementsOf(
                        Stream.concat(contents.stream(), contents.stream()).toList());
    }

    @Test
    void lostFragmentsAreRepairedForEveryNeighbour() {
        LinkSettings small = new LinkSettings(200, 250_000, null);
        End a = new End(small);
        List<End> others = List.of(new End(small), new End(LinkSettings.DEFAULT));
        loss = 0.2;
        byte[] content = noise(100_000);
        a.broadcast(content);
        run(10_000);

        assertThat(others).allSatisfy(other -> assertThat(other.frames).containsExactly(content));
        assertThat(a.host.counters().get("sent.bytes")).isLessThan(2L * content.length);
    }

    @Test
    void aSlowRadioStillJoinsItsFragmentsAndKeepsToItsRate() {
        LinkSettings slow = new LinkSettings(200, 500, null);
        End a = new End(slow);
        End b = new End(slow);
        loss = 0.1;
        byte[] content = noise(10_000);
        a.link.send(2, Frame.DATA.begin().raw(content), Urgency.DATA, () -> {});
        run(10_000);
        assertThat(a.host.counters().get("sent.bytes")).isBetween(4800L, 5300L);

        run(30_000);
        assertThat(b.frames).containsExactly(content);
    }

    @Test
    void aDirectedFrameArrivesOnceOrItsSenderIsTold() {
        End a = new End(LinkSettings.DEFAULT);
        End b = new End(LinkSettings.DEFAULT);
        End bystander = new End(LinkSettings.DEFAULT);
        loss = 0.4;
        Set<Integer> failed = new HashSet<>();
        IntStream.range(0, 200)
                .forEach(i -> a.link.send(2, Frame.DATA.begin().u8(i), Urgency.DATA, () -> failed.add(i)));
        run(5000);

        List<Integer> got = b.frames.stream().map(frame -> frame[0] & 0xff).toList();
        assertThat(got).doesNotHaveDuplicates().hasSizeGreaterThan(190);
        assertThat(IntStream.range(0, 200)).allMatch(i -> got.contains(i) || failed.contains(i));
        assertThat(a.dropped("unconfirmed")).isEqualTo(failed.size()).isPositive();
        assertThat(bystander.frames).isEmpty();
    }

    @Test
    void controlOvertakesDataAndTakesItsPlaceWhenTheQueueIsFull() {
        End a = new End(new LinkSettings(1200, 1000, null));
        End b = new End(LinkSettings.DEFAULT);
        IntStream.range(0, 5000).forEach(i -> a.broadcast(noise(50)));
        long refused = a.dropped("radio-busy");
        a.link.broadcast(Frame.DATA.begin().u8(1), Urgency.CONTROL);
        run(200);

        assertThat(refused).isPositive();
        assertThat(a.dropped("radio-busy")).isEqualTo(refused + 1);
        assertThat(b.frames.get(1)).containsExactly(1);
    }

    @Test
    void aSealedDatagramHidesItsContentAndIsTakenOnce() {
        LinkSettings sealed = new LinkSettings(1200, 250_000, KEY);
        End a = new End(sealed);
        End b = new End(sealed);
        a.broadcast("the dam is open".getBytes(UTF_8));
        run(10);
        byte[] datagram = a.sent.get(0);
        b.link.receive(datagram);
        End restarted = new End(sealed);
        restarted.link.receive(datagram);
        run(2 * Sealed.SKEW_MS + 1000);
        b.link.receive(datagram);

        assertThat(new String(datagram, UTF_8)).doesNotContain("dam");
        assertThat(b.frames).hasSize(1);
        assertThat(restarted.frames).isEmpty();
        assertThat(List.of(b.dropped("replayed"), b.dropped("wrong-time"), restarted.dropped("wrong-time")))
                .containsOnly(1L);
    }

    @Test
    void aReplayIsRefusedAlsoBehindManyLaterDatagramsAndFromAClockThatIsAhead() {
        LinkSettings sealed = new LinkSettings(1200, 250_000, KEY);
        End a = new End(sealed);
        End b = new End(sealed);
        a.skewMs = Sealed.SKEW_MS - 100;
        IntStream.range(0, 200).forEach(i -> a.broadcast(noise(4)));
        run(2 * Sealed.SKEW_MS - 1000);
        a.sent.forEach(b.link::receive);

        assertThat(b.frames).hasSize(200);
        assertThat(b.dropped("replayed")).isEqualTo(200);
    }

    @Test
    void anyChangedBitOrOtherKeyIsRefused() {
        loss = 1;
        End a = new End(new LinkSettings(1200, 250_000, KEY));
        End b = new End(new LinkSettings(1200, 250_000, KEY));
        End stranger = new End(new LinkSettings(1200, 250_000, new MeshKey("the secret of another valley")));
        End open = new End(LinkSettings.DEFAULT);
        a.broadcast(noise(20));
        open.broadcast(noise(40));
        byte[] datagram = a.sent.get(0);
        for (int bit = 0; bit < 8 * datagram.length; bit++) {
            byte[] changed = datagram.clone();
            changed[bit / 8] ^= (byte) (1 << (bit % 8));
            b.link.receive(changed);
        }
        b.link.receive(open.sent.get(0));
        stranger.link.receive(datagram);
        open.link.receive(datagram);

        assertThat(List.of(b, stranger, open))
                .allMatch(end -> end.frames.isEmpty() && end.link.neighbours().isEmpty());
        assertThat(List.of(stranger.dropped("wrong-key"), open.dropped("wrong-key")))
                .containsOnly(1L);
    }

    @Test
    void garbageAndOtherVersionsAreCounted() {
        End a = new End(LinkSettings.DEFAULT);
        IntStream.range(0, 5000).forEach(i -> a.link.receive(noise(i % 100)));

        assertThat(a.dropped("garbage") + a.dropped("other-version") + a.dropped("wrong-key"))
                .isEqualTo(5000);
        assertThat(a.dropped("other-version")).isPositive();
        assertThat(a.link.neighbours()).isEmpty();
    }

    @Test
    void settingsOutOfBoundsAreRefusedByName() {
        assertThatThrownBy(() -> new LinkSettings(199, 1000, null))
                .hasMessage("mtu is 199, but must be from 200 to 65507");
        assertThatThrownBy(() -> new MeshKey(" short \n")).hasMessageContaining("has 5 characters");
    }
}
