package org.ontobus.manet.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.ontology.problems.RefusedException;

class ContactTraceTest {
    private static final String CLEAN = "0 CONN 1 2 up\n10 CONN 10 2 up\n30 CONN 2 1 down\n45 CONN 2 10 down\n";

    @Test
    void tellsWhoIsInRangeWhen() {
        ContactTrace trace = ContactTrace.parse(CLEAN);
        assertThat(trace.names()).containsExactly("1", "2", "10");
        assertThat(trace.duration()).isEqualTo(Duration.ofSeconds(45));
        assertThat(trace.inRange(1, 0)).containsExactly(0);
        assertThat(trace.inRange(1, 10_000_000)).containsExactly(0, 2);
        assertThat(trace.inRange(1, 30_000_000)).containsExactly(2);
        assertThat(trace.inRange(2, 45_000_000)).isEmpty();
        assertThat(trace.inRange(0, 5)).containsExactly(1);
    }

    @Test
    void readsItAsPeopleSaveIt(@TempDir Path folder) throws IOException {
        List<String> variants = List.of(
                "\uFEFF" + CLEAN.replace("\n", "\r\n"),
                "# a comment\n\nMy trace\ntime event a b state\n" + CLEAN + "\n,,,,\n% more",
                CLEAN.replace(" ", "\t"),
                CLEAN.replace(" ", "  \t"),
                CLEAN.replace(" ", ", "),
                CLEAN.replace(" ", ";"),
                CLEAN.replace("\n", " bluetooth\n"),
                CLEAN.toUpperCase(Locale.ROOT),
                CLEAN.replace(" CONN", ",0 CONN"),
                CLEAN.replaceAll("(\\S+)", "\"$1\"").replace(' ', ','),
                CLEAN + "12 C M1 1 2 500\n13 CONN 2 2 up\n",
                "1700000045.0 CONN 2 10 down\n1700000030 CONN 1 2 down\n1.7e9 CONN 1 2 up\n1700000010 CONN 2 10 up");
        for (String variant : variants) {
            for (Charset charset : List.of(UTF_8, StandardCharsets.UTF_16)) {
                Path file = Files.writeString(folder.resolve("trace"), variant, charset);
                assertThat(spans(ContactTrace.read(file))).as(variant).containsExactly("1-2 0..30", "2-10 10..45");
            }
        }
    }

    @Test
    void joinsSamplesOfTwentySeconds() {
        assertThat(
                        spans(
                                ContactTrace.parse(
                                        "140\tAnn Lee\tBo\t3B\t3A\n100\tBo\tAnn Lee\n120\tBo\tAnn Lee\n120\tAnn Lee\tBo\n200\tBo\tAnn Lee")))
                .containsExactly("Bo-Ann Lee 0..60", "Bo-Ann Lee 100..120");
    }

    @Test
    void givesASecondToAContactThatEndsAsItBegins() {
        assertThat(spans(ContactTrace.parse(
                        "0 CONN a b up\n0 CONN a b down\n5 CONN a b down\n5 CONN a b up\n9 CONN a c up")))
                .containsExactly("a-b 0..1", "a-b 5..6", "a-c 9..10");
        assertThat(spans(ContactTrace.parse("0 CONN a b up\n5 CONN a b up\n5 CONN a b down\n9 CONN a b down")))
                .containsExactly("a-b 0..9");
    }

    @Test
    void takesOverlapsAndStrayChanges() {
        assertThat(spans(ContactTrace.parse("0 CONN a b up\n1 CONN b a up\n2 CONN a b down\n3 CONN b a down")))
                .containsExactly("a-b 0..3");
        assertThat(spans(ContactTrace.parse(
                        "0 CONN a b up\n1 CONN a b up\n2 CONN a b down\n3 CONN a c up\n9 CONN b c down")))
                .containsExactly("a-b 0..2", "a-c 3..9");
    }

    @Test
    void namesTheLineThatIsWrong() {
        for (String wrong :
                List.of("50 CONN 1 2 sideways", "5O CONN 1 2 up", "1,234 CONN 1 2 up", "50 1 2", "9e99 CONN 1 2 up")) {
            assertThatThrownBy(() -> ContactTrace.parse(CLEAN + "\n" + wrong))
                    .isInstanceOfSatisfying(RefusedException.class, e -> {
                        assertThat(e.problems().get(0).line()).isEqualTo(6);
                        assertThat(e.problems().get(0).found()).isEqualTo(wrong);
                    });
        }
        assertThatThrownBy(() -> ContactTrace.parse("i,j,t\n1157,1232,20")).hasMessageContaining("first column");
        assertThatThrownBy(() -> ContactTrace.parse("t,i,j\n#REF!,1,2\n40,1,2"))
                .hasMessageContaining("no plain number");
        assertThatThrownBy(() -> ContactTrace.parse("20 a b\n40 a")).hasMessageContaining("two nodes");
        for (String time : List.of("1,385,982,020", "1 385 982 020", "n/a", "")) {
            assertThatThrownBy(() -> ContactTrace.parse(time + "\t454\t640\t2A\n20\t1\t2\t2A"))
                    .hasMessageContaining("no plain number");
        }
        assertThatThrownBy(() -> ContactTrace.parse("1,385,982,020 454 640")).hasMessageContaining("no plain number");
        assertThatThrownBy(() -> ContactTrace.parse("20 a b up")).hasMessageContaining("CONN");
        assertThatThrownBy(() -> ContactTrace.parse("# nothing")).hasMessageContaining("no contacts");
    }

    private static List<String> spans(ContactTrace trace) {
        return trace.contacts().stream()
                .map(contact ->
                        trace.names().get(contact.one()) + "-" + trace.names().get(contact.other()) + " "
                                + contact.fromMicros() / 1_000_000 + ".." + contact.untilMicros() / 1_000_000)
                .toList();
    }
}
