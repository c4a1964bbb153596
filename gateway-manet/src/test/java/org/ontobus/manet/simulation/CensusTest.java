package org.ontobus.manet.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.manet.station.StationSettings;

class CensusTest {
    private static Census census(int nodes, int epochs, long seed) {
        return new Census(
                () -> new Waypoints(nodes, 1000, 250, 5, new SplittableRandom(seed)),
                new Air.Channel(2_000_000, 0.05),
                StationSettings.DEFAULT,
                Census.USUAL_EPOCH,
                epochs,
                seed);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 3})
    void aggregatingSendsAtMostHalfThePacketsOfPostingEveryReading(long seed) {
        Census.Cost tag = census(50, 30, seed).run(Census.Way.TAG);
        Census.Cost post = census(50, 30, seed).run(Census.Way.POST);

        assertThat(2 * tag.transmissions()).isLessThanOrEqualTo(post.transmissions());
        assertThat(tag.completeness()).isBetween(post.completeness() - 0.02, 1.0);
    }

    @Test
    void postingIsTheCheaperPlainWay() {
        assertThat(census(50, 2, 1).compare())
                .extracting(Census.Cost::transmissions)
                .isSorted();
    }
}
