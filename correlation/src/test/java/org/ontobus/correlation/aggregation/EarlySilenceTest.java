package org.ontobus.correlation.aggregation;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ontobus.correlation.Harness;
import org.ontobus.correlation.aggregation.operating.Requests;
import org.ontobus.correlation.running.Moment;
import org.ontobus.ontology.EventReader;

/** Silences that are added before a rule has a clock. */
class EarlySilenceTest {
    private static final String RULE = "from Alarm\ngroup by site\nwait 0s\nrepeat never\nresolve after 1d\n";
    private static final long MINUTE = Duration.ofMinutes(1).toMillis();

    @ParameterizedTest
    @CsvSource({"0, ''", "900, ''", "-900, ''", "900, lateness 2s", "-900, lateness 2s", "-900, guaranteed 2s"})
    void aLengthKeepsWhatIsLeftOfItWhateverTheDatesOfTheEvents(int daysAhead, String timing) {
        long first = Drill.NOON + Duration.ofDays(daysAhead).toMillis();
        try (Harness harness = Harness.of(Drill.ONTOLOGY, "ops.incidents", RULE + timing)) {
            add(harness, new Requests.AddSilence("site = 'n'", "", "", "1h", "", ""));
            harness.crash();
            send(harness, first, 20 * MINUTE);
            send(harness, first + 1, 20 * MINUTE);
            harness.correlator().tick(after(20 * MINUTE + 3000));
            harness.correlator().tick(after(21 * MINUTE));

            Requests.SilenceView silence = silences(harness, 21 * MINUTE).get(0);
            assertThat(silence.from()).isEmpty();
            assertThat(silence.alerts()).isEqualTo(1);
            assertThat(Instant.parse(silence.until()).toEpochMilli() - first).isBetween(39 * MINUTE, 40 * MINUTE + 1);
            assertThat(harness.derived).isEmpty();
            assertThat(silences(harness.crash(), 0)).containsExactly(silence);
        }
    }

    @Test
    void aTimeStaysAndALengthThatHasRunOutIsOver() {
        try (Harness harness = Harness.of(Drill.ONTOLOGY, "ops.incidents", RULE)) {
            add(harness, new Requests.AddSilence("site = 'n'", "", "", "10m", "", ""));
            add(harness, new Requests.AddSilence("site = 's'", "", "2030-01-02T00:00:00Z", "", "", ""));
            send(harness, Drill.NOON - Duration.ofDays(900).toMillis(), 20 * MINUTE);

            assertThat(silences(harness, 20 * MINUTE))
                    .extracting(Requests.SilenceView::until)
                    .containsExactly("2030-01-02T00:00:00Z");
        }
    }

    private static Moment after(long millis) {
        return new Moment(millis, Drill.NOON + millis);
    }

    private static void add(Harness harness, Requests.AddSilence silence) {
        harness.correlator().command("ops", Requests.write(silence), after(0));
    }

    private static void send(Harness harness, long dated, long millis) {
        new EventReader(harness.rules.ontology())
                .read(Drill.document(dated, "Alarm site=n"))
                .events()
                .forEach(event -> harness.correlator().accept(event, "test", after(millis)));
    }

    private static List<Requests.SilenceView> silences(Harness harness, long millis) {
        String answer = harness.correlator().inquire("ops", Requests.write(new Requests.ListSilences()), after(millis));
        return Requests.read(answer, Requests.SilenceList.class).silences();
    }
}
