package org.ontobus.cli.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ontobus.cli.faults.History.Outcome.ACKNOWLEDGED;
import static org.ontobus.cli.faults.History.Outcome.FAILED;
import static org.ontobus.cli.faults.History.Outcome.UNKNOWN;
import static org.ontobus.cli.faults.Verdict.Violation.DAMAGED;
import static org.ontobus.cli.faults.Verdict.Violation.LOST;
import static org.ontobus.cli.faults.Verdict.Violation.OUT_OF_ORDER;
import static org.ontobus.cli.faults.Verdict.Violation.UNEXPECTED;
import static org.ontobus.cli.faults.Verdict.Violation.WRONG_ID;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The fault test is worth only as much as its checker notices. */
class VerdictTest {
    private static final Interest LOW_READINGS =
            new Interest("low", "Reading", "eu.#", Interest.Filter.sql(50, "alder"), Interest.Format.ORIGINAL, false);

    private final History history = new History();
    private final History.Subscription subscription = subscribe(LOW_READINGS);

    @Test
    void duplicatesAreCountedAndAnUnknownSendMayComeOrNot() {
        Event first = send(ACKNOWLEDGED);
        Event second = send(ACKNOWLEDGED);
        Event came = send(UNKNOWN);
        send(UNKNOWN);
        send(FAILED);
        deliver(subscription, first, second, first, came);

        Verdict verdict = new Verdict(history, true);

        assertThat(verdict.violations).isEmpty();
        assertThat(List.of(verdict.owed, verdict.deliveries, verdict.duplicates))
                .containsExactly(2L, 4L, 1L);
    }

    @Test
    void aLossIsNoticedThoughAnotherSubscriptionGotTheEvent() {
        History.Subscription other = subscribe(LOW_READINGS);
        deliver(other, send(ACKNOWLEDGED));

        assertFound(LOST, 1);
    }

    @Test
    void beforeTheEndOnlyAnEventThatIsOvertakenIsMissed() {
        send(ACKNOWLEDGED);
        deliver(subscription, send(ACKNOWLEDGED));
        send(ACKNOWLEDGED);

        assertThat(new Verdict(history, false).violations.get(LOST)).hasSize(1);
        assertFound(LOST, 2);
    }

    @Test
    void onlySendsThatBeginAfterTheirNodeIsCoveredAreOwed() {
        History.Subscription late = history.begin(LOW_READINGS);
        late.coveredOn("b");
        History.Send early = history.begin(event("Flood", "eu", 4, 1, "birch"));
        late.coveredOn("a");
        history.end(early, ACKNOWLEDGED);
        deliver(subscription, early.event, send(ACKNOWLEDGED));

        assertFound(LOST, 1);
    }

    @ParameterizedTest
    @CsvSource({
        "Alarm, eu.de, 1, birch",
        "Flood, us.de, 1, birch",
        "Flood, '', 1, birch",
        "Flood, eu, 50, birch",
        "Flood, eu, 1, alder"
    })
    void anEventThatDoesNotMatchIsUnexpected(String type, String channel, int level, String site) {
        deliver(subscription, send(event(type, channel, 4, level, site), ACKNOWLEDGED));

        assertFound(UNEXPECTED, 1);
    }

    @Test
    void soIsOneThatFailedWasNeverSentOrIsOlderThanTheSubscription() {
        Event old = send(ACKNOWLEDGED);
        deliver(subscription, old, send(FAILED), event("Flood", "eu", 4, 1, "birch"));
        deliver(subscribe(LOW_READINGS), old);

        assertFound(UNEXPECTED, 3);
    }

    @Test
    void anEventHasOneIdWhichIsNoOthers() {
        History.Subscription other = subscribe(LOW_READINGS);
        Event first = send(ACKNOWLEDGED);
        Event second = send(UNKNOWN);
        deliver(subscription, first);
        other.delivered(first.number(), "another", first.body(), false);
        other.delivered(second.number(), "id" + first.number(), second.body(), false);

        assertFound(WRONG_ID, 2);
    }

    @Test
    void aBodyThatIsCutShortIsDamaged() {
        Event event = send(ACKNOWLEDGED);
        subscription.delivered(event.number(), "id", event.body().substring(0, 30), false);

        assertFound(DAMAGED, 1);
    }

    @Test
    void orderCountsWithinATopicAndPriorityOfAnUnsharedSubscription() {
        History.Subscription shared =
                subscribe(new Interest("work", "Signal", "", Interest.Filter.NONE, Interest.Format.ORIGINAL, true));
        Event first = send(ACKNOWLEDGED);
        Event second = send(ACKNOWLEDGED);
        Event urgent = send(event("Flood", "eu.de", 9, 1, "birch"), ACKNOWLEDGED);
        Event elsewhere = send(event("Flood", "eu.fr", 4, 1, "birch"), ACKNOWLEDGED);
        deliver(subscription, elsewhere, urgent, second, first);
        deliver(shared, elsewhere, urgent, second, first);

        assertFound(OUT_OF_ORDER, 1);
    }

    @Test
    void aRedeliveryMayBeLateButExcusesNoOther() {
        Event first = send(ACKNOWLEDGED);
        Event second = send(ACKNOWLEDGED);
        Event third = send(ACKNOWLEDGED);
        subscription.delivered(third.number(), "id" + third.number(), third.body(), true);
        subscription.delivered(first.number(), "id" + first.number(), first.body(), true);
        deliver(subscription, second);

        assertFound(OUT_OF_ORDER, 1);
    }

    private void assertFound(Verdict.Violation kind, int count) {
        Verdict verdict = new Verdict(history, true);
        assertThat(verdict.violations).containsOnlyKeys(kind);
        assertThat(verdict.examples()).hasSize(count);
    }

    private History.Subscription subscribe(Interest interest) {
        History.Subscription made = history.begin(interest);
        made.coveredOn("a");
        return made;
    }

    private Event event(String type, String channel, int priority, int level, String site) {
        return new Event(history.nextNumber(), "a", "gauge", type, true, channel, priority, level, site, 0);
    }

    private Event send(History.Outcome outcome) {
        return send(event("Flood", "eu.de", 4, 1, "birch"), outcome);
    }

    private Event send(Event event, History.Outcome outcome) {
        history.end(history.begin(event), outcome);
        return event;
    }

    private static void deliver(History.Subscription to, Event... events) {
        for (Event event : events) {
            to.delivered(event.number(), "id" + event.number(), event.body(), false);
        }
    }
}
