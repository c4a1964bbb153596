package org.ontobus.manet.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.ontobus.manet.TestMesh;
import org.ontobus.manet.host.Host;

class StockTest {
    private final Host host = TestMesh.line(1).world.station(0).host();

    @Test
    void theOldestOfTheLowestRankMakesRoomAndIsCounted() {
        Stock stock = new Stock(host, "s/", 30, "full");
        stock.add(5, 5, "a1", new byte[10]);
        stock.add(1, 1, "a2", new byte[10]);
        stock.add(1, 1, "a3", new byte[10]);

        assertThat(stock.add(3, 3, "a4", new byte[10])).isTrue();
        assertThat(stock.add(2, 2, "a5", new byte[20]))
                .as("it would take a higher rank's place")
                .isFalse();
        assertThat(stock.add(9, 9, "a6", new byte[31])).isFalse();

        assertThat(Stream.of("a1", "a2", "a3", "a4", "a5").filter(tag -> stock.find(tag) != null))
                .containsExactly("a1", "a3", "a4");
        assertThat(host.counters().dropped("full")).isEqualTo(1);
        assertThat(host.shelf().keys("s/")).hasSize(3);
    }

    @Test
    void aRestartKeepsOrderTagsAndSize() {
        Stock before = new Stock(host, "s/", 100, "full");
        IntStream.range(0, 20).forEach(i -> before.add(4, 4, i == 7 ? "ff" : "", new byte[] {(byte) i}));

        Stock after = new Stock(host, "s/", 100, "full");
        after.add(4, 4, "ff", new byte[] {20, 0});

        assertThat(after.bytes()).isEqualTo(21);
        List<Integer> order = new ArrayList<>();
        for (Stock.Entry entry = after.oldest(4); entry != null; entry = after.oldest(4)) {
            order.add((int) after.read(entry)[0]);
            after.remove(entry);
        }
        assertThat(order).isSorted().hasSize(20).doesNotContain(7);
        assertThat(host.shelf().keys("s/")).isEmpty();
    }
}
