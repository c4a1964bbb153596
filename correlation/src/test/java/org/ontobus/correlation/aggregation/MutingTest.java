package org.ontobus.correlation.aggregation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.correlation.aggregation.operating.Requests;
import org.ontobus.ontology.problems.Code;
import org.ontobus.testing.Fixtures;

class MutingTest {
    private static final String OUTAGES = """
            from Alarm
            group by service
            inhibit Alarm while Outage equal site
            clear Outage on Restored equal site
            repeat never
            """;
    private static final String HOSTS =
            "from Alarm\ngroup by site\nlabels host, load, zones, ends\nrepeat never\nresolve after 2h\n";

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {
                "site, host; site=O'Hare|a=b; site = 'O''Hare|a=b' AND host IS NULL",
                "priority as in, load; priority=-7 load=2.5; \"in\" = -7 AND load = 2.5",
                "zones; zones=b,a; zones = 'a' AND zones = 'b'",
                "each rack.row as Größe; row=3; Größe = 3",
                "severity, ends; severity=low ends=2030-01-01T00:00:00Z; alertSeverity = 'low' AND ends = '2030-01-01T00:00:00Z'"
            })
    void anIncidentHasTheSelectorThatSilencesItAndNoOther(String keys, String values, String selector) {
        Drill drill = new Drill("from Alarm\ngroup by " + keys).at("0s", "Alarm " + values);
        assertThat(drill.incidents(9).incidents().get(0).where()).isEqualTo(selector);

        drill.at("1s", "Alarm site=x priority=1 zones=a row=1 severity=high");
        drill.silence(selector, "1h");
        assertThat(drill.incidents(9).incidents())
                .hasSize(2)
                .allMatch(incident ->
                        incident.state().equals("muted") == incident.where().equals(selector));
    }

    @Test
    void anOutageHidesItsSymptomsWhichSurfaceWhenItEnds() {
        Drill drill = new Drill(OUTAGES)
                .at("0s", "Alarm service=db site=n severity=high")
                .at("10s", "Outage site=n", "Alarm service=db site=s severity=low", "Alarm service=web site=n")
                .at("20m", "Restored site=n")
                .at("30m");
        assertThat(drill.told("service", "count", "severity"))
                .containsExactly("30s firing db 1 low", "20m updated db 2 high", "20m30s firing web 1 null");
    }

    @Test
    void symptomsThatEndWithTheOutageAreNeverToldOf() {
        Drill drill = new Drill(OUTAGES + "clear when state = 'ok'\nwait 0s")
                .at("0s", "Alarm service=db site=n", "Outage site=n")
                .at("20m", "Restored site=n", "Alarm service=db state=ok")
                .finish();
        assertThat(drill.told()).isEmpty();
        assertThat(drill.dropped("endedWhileMuted")).isEqualTo(1);
    }

    @Test
    void symptomsStayHiddenUntilTheLastOutageThatSharesAValueEnds() {
        Drill drill = new Drill("from Alarm\ngroup by service\ninhibit Alarm while Outage equal zones\nwait 0s")
                .at("0s", "Outage zones=a,b", "Outage")
                .at("10m", "Outage zones=c")
                .at("30m", "Alarm service=db zones=b,c", "Alarm service=nowhere")
                .at("80m");
        assertThat(drill.told("service")).containsExactly("30m firing nowhere", "1h10m firing db");
    }

    @Test
    void anAlertThatIsCauseAndSymptomHidesOthersButNotItsLike() {
        Drill drill = new Drill(
                        "from Alarm\ngroup by service\ninhibit where load > 0 while severity = 'high' equal site")
                .at(
                        "0s",
                        "Alarm service=a site=n load=1 severity=high",
                        "Alarm service=b site=n load=1 severity=high",
                        "Alarm service=c site=n load=1")
                .at("1m");
        assertThat(drill.told("service")).containsExactly("30s firing a", "30s firing b");
    }

    @Test
    void aSilencedOutageStillHides() {
        Drill drill = new Drill(
                        "from Alarm, Outage\ngroup by site\ninhibit Alarm while Outage equal site\nsilence Outage until 2030-01-02")
                .at("0s", "Outage site=n", "Alarm site=n")
                .at("50m");
        assertThat(drill.told()).isEmpty();
    }

    @Test
    void aSilenceInTheFileHoldsFromItsStartToItsEnd() {
        Drill drill = new Drill(
                        HOSTS
                                + "silence text LIKE 'test%' from 2030-01-01T12:10Z until '2030-01-01 14:00+01:00' because \"a drill\"")
                .at("0s", "Alarm site=early text=test1")
                .at("10m", "Alarm site=n text=test2", "Alarm site=s text=real");
        assertThat(drill.silences())
                .containsExactly(new Requests.SilenceView(
                        "ops",
                        "line6",
                        "active",
                        "text LIKE 'test%'",
                        "2030-01-01T12:10:00Z",
                        "2030-01-01T13:00:00Z",
                        2,
                        "a drill",
                        ""));
        assertThat(Fixtures.refusal(() -> drill.command(new Requests.RemoveSilence("line6")))
                        .message())
                .contains("in the rule's file");
        assertThat(drill.at("61m").told("site"))
                .containsExactly("30s firing early", "10m30s firing s", "1h updated early", "1h30s firing n");
        assertThat(drill.silences()).isEmpty();
    }

    /** Noon is on a Tuesday, and Berlin puts its clocks forward in the night before day 89. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            day 11:00-13:30                         | 0s      | 1h30m
            day 12:01-13:00                         | 0s      | 0s
            mon 22:00-14:00                         | 0s      | 2h
            wed-mon 11:00-13:00                     | 0s      | 0s
            Saturday, sun-tue                       | 0s      | 12h
            tue 00:00-24:00 in America/New_York     | 0s      | 17h
            day 11:00-18:00 until 2030-01-01T15:00Z | 0s      | 3h
            day 11:00-18:00 from 2030-01-02         | 0s      | 0s
            sat 22:00-06:00 in 'Europe/Berlin'      | 81d10h  | 81d17h
            sat 22:00-06:00 in Europe/Berlin        | 88d10h  | 88d16h
            """)
    void aSilenceMayComeBackEveryWeek(String when, String alert, String fires) {
        Drill drill = new Drill("from Alarm\ngroup by site\nwait 0s\nresolve after 2d\nsilence Alarm every " + when);
        assertThat(drill.at(alert, "Alarm site=n").restart().finish().told()).startsWith(fires + " firing");
    }

    @Test
    void aLiveSilenceStopsRepeatsButNotTheNewsOfTheEnd() {
        Drill drill = new Drill(HOSTS.replace("never", "10m"))
                .at("0s", "Alarm site=n host=a")
                .at("1m");
        assertThat(drill.silence("host = 'a'", "5h").alerts()).isEqualTo(1);
        assertThat(drill.at("30m", "Alarm site=n host=a severity=high").finish().told("count"))
                .containsExactly("30s firing 1", "2h30m resolved 1");
    }

    @Test
    void removingASilenceLetsItsAlertsSurface() {
        Drill drill = new Drill(HOSTS);
        String id = drill.silence("site = 'n'", "1h").id();
        drill.at("1m", "Alarm site=n", "Alarm site=n").at("5m").restart();
        assertThat(drill.command(new Requests.RemoveSilence(id)).state()).isEqualTo("removed");
        assertThat(drill.at("6m").told("count")).containsExactly("5m30s firing 2");
        assertThat(drill.silence("TRUE", "1h").id()).isNotEqualTo(id);
    }

    @Test
    void silencedAlertsDoNotCountTowardsAThresholdUntilTheySurface() {
        Drill drill = new Drill(HOSTS + "threshold 3 within 1m");
        drill.silence("host = 'a'", "10m");
        drill.at("0s", "Alarm site=n host=a")
                .at("10s", "Alarm site=n host=a")
                .at("20s", "Alarm site=n host=b")
                .at("20m");
        assertThat(drill.told("count")).containsExactly("10m30s firing 3");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "host = 'db1'",
                "host <> 'db1'",
                "NOT host = 'db1'",
                "host LIKE 'db_'",
                "host NOT LIKE '%1'",
                "host IS NULL",
                "host IN ('db2', 'web')",
                "'db2' <= host",
                "load > 2 OR host = 'web'",
                "NOT (load > 2 AND host = 'db1')",
                "load BETWEEN 1 AND 2.5",
                "load NOT IN (1, 3)",
                "severity >= 'medium'",
                "severity NOT BETWEEN 'low' AND 'medium'",
                "severity IN ('low')",
                "severity IS NOT NULL",
                "zones = 'a'",
                "zones <> 'a'",
                "NOT zones = 'a'",
                "ends > '2030-01-01T14:30:00+01:00'",
                "TRUE"
            })
    void aLiveSilenceSelectsWhatTheSameSelectorInTheFileDoes(String selector) {
        String[] events = {
            "Alarm site=1 host=db1 load=3 severity=low zones=a ends=+1h",
            "Alarm site=2 host=db2 load=1 severity=high zones=b,a ends=+2h",
            "Alarm site=3 host=web severity=medium zones=b",
            "Alarm site=4 load=2.5"
        };
        Drill live = new Drill(HOSTS).at("0s", events);
        live.silence(selector, "1h");
        Drill filed = new Drill(HOSTS + "silence " + selector + " until 2030-01-02").at("0s", events);
        assertThat(live.at("1m").told("site"))
                .isEqualTo(filed.at("1m").told("site"))
                .hasSizeLessThan(events.length);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            hots = 'a'          |                   |                   | 1h | a line "labels hots" would; found "hots"; allowed: host,
            host = db1          |                   |                   | 1h | put text in single quotes
            severity = 'hihg'   |                   |                   | 1h | allowed: low, medium, high
            load = 'high'       |                   |                   | 1h | allowed: a number
            XPATH '/Alarm'      |                   |                   | 1h | one in the rule's file can have any selector
            host =              |                   |                   | 1h | ends too soon
                                |                   |                   | 1h | needs a selector
            host = 'a'          |                   |                   |    | needs one end
            host = 'a'          |                   | 2031-01-01        | 1h | needs one end
            host = 'a'          |                   | tomorrow          |    | this is no time
            host = 'a'          |                   | 2030-01-01T11:00Z |    | by the rule's clock, which is at 2030-01-01T12:00:00Z
            host = 'a'          | 2031-01-02        | 2031-01-01        |    | over before it starts
            """)
    void aWrongSilenceIsRefusedAndChangesNothing(
            String where, String from, String until, String duration, String reason) {
        Drill drill = new Drill(HOSTS);
        String before = drill.machine.snapshot();
        assertThat(Fixtures.refusal(() -> drill.command(new Requests.AddSilence(where, from, until, duration, "", "")))
                        .toString())
                .contains(reason);
        assertThat(drill.machine.snapshot()).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "null", "[]", "{}", "{\"action\": \"reboot\"}", "{\"action\": \"silence\", \"match\": \"x\"}"
            })
    void whatIsNoRequestIsRefused(String request) {
        assertThat(Fixtures.refusal(() -> new Drill(HOSTS).machine.command(request, Drill.NOON))
                        .code())
                .isEqualTo(Code.MALFORMED);
    }

    @Test
    void liveSilencesAreBounded() {
        Drill drill = new Drill(HOSTS);
        IntStream.range(0, 1000).forEach(i -> drill.silence("load = " + i, "1h"));
        assertThat(Fixtures.refusal(() -> drill.silence("TRUE", "1h")).code()).isEqualTo(Code.TOO_MANY);
        assertThat(drill.at("1h").silence("TRUE", "1h").id()).isEqualTo("s1001");
    }

    @Test
    void listsOpenIncidentsWithTheWorstFirst() {
        Drill drill = new Drill(HOSTS)
                .at("0s", "Alarm site=mild severity=low", "Alarm site=bad severity=high", "Alarm site=muted host=a");
        drill.silence("host = 'a'", "1h");
        drill.at("1m", "Alarm site=new", "Alarm site=bad severity=low");
        assertThat(drill.incidents(9).incidents())
                .extracting(each -> each.groupKey() + " " + each.state() + " " + each.count() + " " + each.muted() + " "
                        + each.severity())
                .containsExactly(
                        "site=bad firing 2 0 high",
                        "site=mild firing 1 0 low",
                        "site=muted muted 1 1 ",
                        "site=new pending 1 0 ");
        assertThat(drill.incidents(1).open()).isEqualTo(4);
        assertThat(drill.incidents(1).incidents())
                .extracting(Requests.IncidentView::incidentId)
                .containsExactly(drill.ids().get(1));
    }
}
