package org.ontobus.correlation.aggregation;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ontobus.correlation.rules.Allowance;
import org.ontobus.correlation.rules.Finding;

class GroupingTest {
    @Test
    void theRowsOfOneIncidentShareAHash() {
        Drill drill = new Drill("from Alarm\ngroup by site, zones\nlabels host");
        List<OptionalInt> groups = Stream.of(
                        "site=n zones=a,b host=1", "site=n zones=a,b host=2", "site=s zones=a,b host=1")
                .map(values -> drill.rule
                        .rows()
                        .groupOf(drill.occurrence(Drill.NOON, "Alarm " + values).row()))
                .toList();
        assertThat(groups.get(0)).isPresent().isEqualTo(groups.get(1)).isNotEqualTo(groups.get(2));
    }

    private static final String BY_SITE = "from Alarm\ngroup by site\n";
    private static final String NORTH = "Alarm site=north";

    @Test
    void waitsThenUpdatesOnceAnIntervalThenResolvesWhenQuiet() {
        Drill drill = new Drill(BY_SITE + "resolve after 20m")
                .at("0s", NORTH)
                .at("10s", NORTH)
                .at("1m", NORTH)
                .at("2m", NORTH)
                .at("15m", NORTH)
                .finish();
        assertThat(drill.told("revision", "count", "reason"))
                .containsExactly(
                        "30s firing 1 2 new",
                        "5m30s updated 2 4 alerts",
                        "15m updated 3 5 alerts",
                        "35m resolved 4 5 quiet");
        assertThat(drill.ids()).hasSize(1);
        Finding last = drill.findings.get(3);
        assertThat(last.causes()).containsExactly("e1", "e2", "e3", "e4", "e5");
        assertThat(List.of(last.start(), last.end())).containsExactly(Drill.NOON, Drill.time("35m"));
        assertThat(last.values().get("lastSeen")).isEqualTo(Instant.ofEpochMilli(Drill.time("15m")));
    }

    @Test
    void eachGroupAndEachNewOutbreakHasItsOwnId() {
        Drill drill = new Drill(BY_SITE)
                .at("0s", NORTH, "Alarm site=south", "Alarm")
                .at("3h", NORTH)
                .at("3h1m");
        assertThat(drill.told("groupKey", "revision"))
                .filteredOn(line -> line.contains("firing"))
                .containsExactly(
                        "30s firing site=north 1",
                        "30s firing site=south 1",
                        "30s firing site= 1",
                        "3h30s firing site=north 1");
        assertThat(drill.ids()).hasSize(4);
    }

    @Test
    void repeatsWhileNothingChanges() {
        assertThat(new Drill(BY_SITE + "repeat 25m").at("0s", NORTH).finish().told("reason"))
                .containsExactly(
                        "30s firing new", "25m30s updated repeat", "50m30s updated repeat", "1h resolved quiet");
        assertThat(new Drill(BY_SITE + "repeat never\nresolve after 9h")
                        .at("0s", NORTH)
                        .finish()
                        .told())
                .containsExactly("30s firing", "9h resolved");
    }

    @Test
    void risingSeverityDoesNotWaitForTheIntervalButFallingDoes() {
        Drill drill = new Drill(BY_SITE + "identify by host")
                .at("0s", NORTH + " host=a severity=low")
                .at("10s", NORTH + " host=a severity=medium")
                .at("1m", NORTH + " host=a severity=high")
                .at("2m", NORTH + " host=a severity=low")
                .at("7m", NORTH + " host=a severity=medium")
                .at("8m");
        assertThat(drill.told("reason", "severity", "currentSeverity"))
                .containsExactly(
                        "30s firing new medium medium",
                        "1m updated severity high high",
                        "6m updated alerts high low",
                        "7m updated severity high medium");
    }

    @Test
    void eventsOfOneMomentAreToldOfTogether() {
        Drill drill = new Drill(BY_SITE + "wait 0s\ninterval 0s")
                .at("0s", NORTH + " severity=low")
                .at("0s", NORTH + " severity=high")
                .at("1ms");
        assertThat(drill.told("count", "severity")).containsExactly("0s firing 2 high");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            severity priority                          | priority=2 | priority=10 | 10.0
            severity priority descending               | priority=2 | priority=1  | 1.0
            severity load                              | load=-3.5  | load=0      | 0.0
            severity state order ok, 'not so', bad     | state=ok   | state=BAD   | bad
            severity priority order 3, 1, 2            | priority=3 | priority=1  | 1
            severity severity descending               | severity=high | severity=low | low
            severity rack.row                          | row=1,2    | row=0,7     | 7.0
            """)
    void severitiesAreWordsOrNumbers(String line, String lesser, String worse, String told) {
        Drill drill = new Drill(BY_SITE + line)
                .at("0s", NORTH + " " + lesser)
                .at("1m", NORTH + " " + worse)
                .at("2m", NORTH + " " + lesser)
                .at("3m");
        assertThat(drill.told("severity")).hasSize(2).endsWith("1m updated " + told);
    }

    @Test
    void repeatedValuesAreOneKeyInAnyOrderOrAnIncidentEach() {
        String[] events = {"Alarm zones=a,b row=1", "Alarm zones=b,a row=1", "Alarm zones=a row=1,2"};
        assertThat(new Drill("from Alarm\ngroup by zones")
                        .at("0s", events)
                        .at("1m")
                        .told("zones", "count"))
                .containsExactly("30s firing [a, b] 2", "30s firing a 1");
        assertThat(new Drill("from Alarm\ngroup by each zones as zone, each rack.row")
                        .at("0s", events)
                        .at("1m")
                        .told("groupKey", "count"))
                .containsExactly(
                        "30s firing zone=a, row=1 3", "30s firing zone=b, row=1 2", "30s firing zone=a, row=2 1");
    }

    @Test
    void typesMayHaveFiltersAndTheirOwnNamesForAKey() {
        Drill drill = new Drill(
                        "from Alarm where load > 5 OR XPATH '/*[rack/row = 3]', Ticket\ngroup by site or location\nkeep all ob_type as kinds")
                .at(
                        "0s",
                        NORTH + " load=5",
                        "DiskAlarm site=north row=3",
                        "Ticket location=north",
                        "Outage site=north",
                        NORTH + " load=6")
                .at("1m");
        assertThat(drill.told("site", "count", "kinds"))
                .containsExactly("30s firing north 3 [Alarm, DiskAlarm, Ticket]");
    }

    @Test
    void keepsChosenValuesByTheAlertsOwnTimes() {
        Drill drill = new Drill(
                        BY_SITE + "keep text, first text, all host, max load, min rack.row, sum priority, state")
                .at("5s", NORTH + " text=second host=b load=1.5 row=4,2 priority=2 state=x")
                .at("9s", NORTH + " text=third host=a load=0.5 priority=3")
                .at("1s", NORTH + " text=first host=b row=3")
                .at("1m");
        assertThat(drill.told("text", "firstText", "host", "maxLoad", "minRow", "sumPriority", "alertState"))
                .containsExactly("35s firing third first [a, b] 1.5 2 5 x");
    }

    @Test
    void aNamedAlertThatIsSentAgainOnlyStaysAlive() {
        Drill drill = new Drill(BY_SITE + "identify by host\nresolve after 10m\nkeep text");
        IntStream.range(0, 5).forEach(i -> drill.at(8 * i + "m", NORTH + " host=a text=down"));
        assertThat(drill.at("40m", NORTH + " host=a text=still").finish().told("count"))
                .containsExactly("30s firing 1", "40m updated 2", "50m resolved 2");
        assertThat(drill.dropped("duplicates")).isEqualTo(4);
    }

    @Test
    void dropsDuplicatesForAWhileButNeverAWorseOneOrAnotherGroups() {
        Drill drill = new Drill(BY_SITE + "drop duplicates by text within 10m")
                .at(
                        "0s",
                        NORTH + " text=x host=a",
                        NORTH + " text=x host=b",
                        NORTH + " text=y",
                        "Alarm site=south text=x")
                .at("6m", NORTH + " text=x")
                .at("7m", NORTH + " text=x severity=high")
                .at("20m", NORTH + " text=x")
                .at("21m");
        assertThat(drill.told("site", "count"))
                .containsExactly(
                        "30s firing north 2", "30s firing south 1", "7m updated north 3", "20m updated north 4");
    }

    @Test
    void withNoPropertiesDuplicatesDifferInNothingButTimeAndId() {
        Drill drill = new Drill(BY_SITE + "drop duplicates")
                .at("0s", NORTH + " id=1 row=1")
                .at("1s", NORTH + " id=2 row=1", NORTH + " id=3 row=2")
                .at("1m");
        assertThat(drill.told("count")).containsExactly("30s firing 2");
    }

    @Test
    void aThresholdNeedsEnoughAlertsCloseTogether() {
        Drill drill = new Drill(BY_SITE + "threshold 3 within 10m\nwait 0s")
                .at("0s", NORTH)
                .at("6m", NORTH)
                .at("11m", NORTH)
                .at("15m");
        assertThat(drill.told()).isEmpty();
        assertThat(drill.at("16m", NORTH).at("17m").told("count")).containsExactly("16m firing 4");
    }

    @Test
    void aThresholdOfDistinctValuesCountsThoseThatAreActiveTogether() {
        Drill drill = new Drill(
                        BY_SITE + "identify by host, service\nclear when state = 'ok'\nthreshold 2 distinct host")
                .at("0s", NORTH + " host=a service=db", NORTH + " host=a service=web")
                .at(
                        "1m",
                        NORTH + " host=a service=db state=ok",
                        NORTH + " host=a service=web state=ok",
                        NORTH + " host=b")
                .at("5m", NORTH + " host=c")
                .at("6m");
        assertThat(drill.told("activeCount")).containsExactly("5m30s firing 2");
    }

    @Test
    void aThresholdOutlastsAlertsThatFlap() {
        Drill drill = new Drill(BY_SITE + "clear when state = 'ok'\nthreshold 3 within 10m\nwait 0s");
        IntStream.range(0, 3).forEach(i -> drill.at(3 * i + "m", NORTH).at(3 * i + "m10s", NORTH + " state=ok"));
        assertThat(drill.finish().told("count")).containsExactly("6m firing 3", "11m resolved 3");
    }

    @Test
    void oneAlertThatIsBadEnoughMeetsTheThreshold() {
        Drill drill = new Drill(BY_SITE + "threshold 5 distinct host within 1m or severity high")
                .at("0s", NORTH + " severity=medium host=a", "Alarm site=south severity=high")
                .finish();
        assertThat(drill.told("site")).containsExactly("30s firing south", "1h resolved south");
        assertThat(drill.dropped("endedBeforeFiring")).isEqualTo(1);
        assertThat(drill.machine.size()).isZero();
    }

    @Test
    void whatGoesBeyondABoundIsCounted() {
        String many = IntStream.range(0, 1001).mapToObj(i -> "z" + i).collect(joining(","));
        Drill each = new Drill("from Alarm\ngroup by each zones")
                .at("0s", "Alarm zones=" + many)
                .at("1m");
        assertThat(each.findings).hasSize(1000);
        assertThat(each.failures).singleElement().asString().contains("more than 1000 combinations");

        Drill all = new Drill(BY_SITE + "keep all zones")
                .at("0s", NORTH + " zones=" + many)
                .at("1m");
        assertThat((List<?>) all.findings.get(0).values().get("zones")).hasSize(100);
        assertThat(all.dropped("valuesNotKept")).isEqualTo(901);

        Drill names = new Drill(
                Drill.compile(BY_SITE + "identify by host\nresolve after 1m\ndrop duplicates within 1d"),
                new Allowance(40, 1000, 1000, 10, 1000));
        IntStream.range(0, 100).forEach(i -> names.at(i + "m", NORTH + " host=h" + i));
        assertThat(names.machine.size()).isEqualTo(22);
        assertThat(List.of(names.dropped("namesForgottenEarly"), names.dropped("duplicatesForgottenEarly")))
                .containsExactly(89L, 90L);
    }

    @Test
    void aFloodOfLikeAlertsTakesNoMoreRoomThanOne() {
        Drill drill = new Drill(BY_SITE);
        IntStream.range(0, 300).forEach(i -> drill.at(i + "s", NORTH + " host=h" + i));
        assertThat(drill.machine.size()).isEqualTo(2);
        assertThat(drill.finish().findings.get(2).causes())
                .hasSize(Finding.MAX_CAUSES)
                .endsWith("e300");
    }
}
