package org.ontobus.broker.artemis.replaying;

import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.artemis.addressing.Target;
import org.ontobus.broker.artemis.delivering.Landing;
import org.ontobus.broker.artemis.delivering.Members;
import org.ontobus.broker.artemis.delivering.Post;
import org.ontobus.broker.artemis.embedding.Batch;
import org.ontobus.broker.artemis.storing.LifeShelf;
import org.ontobus.broker.lifecycle.Capacity;
import org.ontobus.broker.lifecycle.Endings;
import org.ontobus.broker.lifecycle.Entry;
import org.ontobus.broker.lifecycle.Letter;
import org.ontobus.broker.lifecycle.Recollection;
import org.ontobus.broker.lifecycle.Rights;
import org.ontobus.broker.lifecycle.Vitals;
import org.ontobus.broker.routing.Member;
import org.ontobus.broker.routing.Recipient;
import org.ontobus.broker.sharing.Part;

/** Decides which of this node's subscriptions get the events in a letter, by what each has got before. Used by the sorter's thread. */
final class Following {
    private static final Duration SPARES_KEPT = Duration.ofDays(1);

    final LongAdder withheld = new LongAdder();
    final Recollection got;

    private final Landing landing;
    private final Post post;
    private final Members members;
    private final LifeShelf shelf;
    private final Rewriting rewriting;
    private final Batch batch;
    private final InstantSource clock;

    /** The latest endings whole, for the follower of an update that they have overtaken. */
    private final Endings spares;

    private long departures = -1;

    Following(
            Landing landing,
            Post post,
            Members members,
            LifeShelf shelf,
            Rewriting rewriting,
            Batch batch,
            Capacity capacity,
            InstantSource clock) {
        this.landing = landing;
        this.post = post;
        this.members = members;
        this.shelf = shelf;
        this.rewriting = rewriting;
        this.batch = batch;
        this.clock = clock;
        got = new Recollection(capacity.aside(), batch::delete);
        spares = new Endings(capacity.aside(), SPARES_KEPT, batch::delete);
        shelf.load(LifeShelf.Kind.GOT, got::restore);
        shelf.load(LifeShelf.Kind.SPARE, (record, in) -> spares.add(Entry.read(record, in)));
    }

    /** Takes note of one publication's events, and returns them with the verdict on whether their endings came first. */
    List<Letter.Item> note(List<Letter.Item> items) throws Exception {
        List<Letter.Item> judged = new ArrayList<>();
        for (Letter.Item item : items) {
            passOn(item);
            judged.add(item.ended() != 0 ? item : item.endedBy(firstSpare(item.vitals())));
        }
        for (Letter.Item item : items) {
            if (item.vitals().endsAny() && members.hasFollowers(members.self)) {
                Entry spare = new Entry(shelf.next(), item.vitals(), item.body());
                shelf.put(spare.record(), LifeShelf.Kind.SPARE, spare.write(), batch.transaction());
                spares.add(spare);
                batch.unlessCommitted(() -> spares.takeBack(spare));
            }
        }
        return judged;
    }

    /** Delivers one publication's events, and after an update that was overtaken, what has overtaken it. */
    void serve(List<Letter.Item> items, Predicate<Member<Target>> wanted) throws Exception {
        Set<Long> tried = new HashSet<>();
        Deque<List<Letter.Item>> due = new ArrayDeque<>(List.of(items));
        while (!due.isEmpty()) {
            List<Letter.Item> next = due.remove();
            List<Set<Member<Target>>> concerned = concerned(next, wanted);
            for (int i = 0; i < next.size(); i++) {
                Letter.Item item = next.get(i);
                serve(item, concerned.get(i), wanted);
                if (item.ended() != 0 && !concerned.get(i).isEmpty()) {
                    due.add(spares.of(item.vitals()).stream()
                            .filter(spare -> tried.add(spare.record()))
                            .map(spare -> Letter.Item.replayed(spare.vitals(), spare.body())
                                    .endedBy(firstSpare(spare.vitals())))
                            .toList());
                }
            }
        }
    }

    /** While there is a hold, the endings that came after the subscription wait behind the replay, so what they end is still given. */
    void replay(Member<Target> member, List<Letter.Item> items, Holds.@Nullable Hold hold) throws Exception {
        for (Letter.Item item : items) {
            Vitals vitals = item.vitals();
            if (hold == null
                    ? item.ended() != 0 || firstSpare(vitals) != 0
                    : item.ended() != 0 && item.ended() < hold.since) {
                withheld.increment();
            } else if (!isRepeat(member, vitals, hold)) {
                rewriting.deliver(
                        item, List::of, Map.of(Rewriting.Reason.REPLAYED, List.of(member)), batch.transaction());
                remember(vitals, Stream.of(member));
            }
        }
    }

    void endReplay(Member<Target> member) throws Exception {
        rewriting.endReplay(member, batch.transaction());
    }

    /** Null if it has ended. One that is just being made is waited for. */
    @Nullable
    Member<Target> memberOf(long queue) {
        return awaited(() -> members.withQueue(queue));
    }

    /** How many events that followers have got, and endings that were kept whole for them, have made room. Safe for any thread. */
    long forgotten() {
        return got.forgotten() + spares.forgottenEarly();
    }

    /** Forgets what only ended subscriptions had got, and the spares whose time is over. */
    void sweep() {
        spares.advance(clock.millis());
        if (departures != members.departures()) {
            departures = members.departures();
            got.retain(queue -> members.withQueue(queue) != null);
        }
    }

    private void serve(Letter.Item item, Set<Member<Target>> concerned, Predicate<Member<Target>> wanted)
            throws Exception {
        Vitals vitals = item.vitals();
        List<Member<Target>> matching = new ArrayList<>();
        Set<Member<Target>> following = new LinkedHashSet<>(concerned);
        for (long key : item.keys()) {
            Member<Target> member = members.withKey(key);
            if (member == null || !wanted.test(member)) {
                continue;
            }
            boolean follows = member.record().follows();
            if (!following.remove(member) && follows && item.ended() != 0) {
                withheld.increment();
            } else if (!follows
                    || !vitals.endsAny()
                    || !vitals.mesh().isEmpty()
                    || !got.has(Members.idOf(member), vitals)) {
                matching.add(member);
            }
        }
        following.removeIf(member -> got.has(Members.idOf(member), vitals));
        for (Member<Target> member : List.copyOf(following)) {
            if (!mayHave(member, item)) {
                following.remove(member);
                rewriting.tell(member, vitals, got.endedBy(vitals, Members.idOf(member)), batch.transaction());
            }
        }
        if (!matching.isEmpty() || !following.isEmpty()) {
            rewriting.deliver(
                    item,
                    () -> got.endedBy(vitals),
                    Map.of(Rewriting.Reason.MATCHED, matching, Rewriting.Reason.FOLLOWED, following),
                    batch.transaction());
            remember(vitals, Stream.concat(matching.stream(), following.stream()));
        }
    }

    /** An ending without its content would name what other followers have got. */
    private boolean mayHave(Member<Target> member, Letter.Item item) {
        Recipient recipient = member.recipient();
        if (recipient.mayHaveAll() || !item.hasBody()) {
            return recipient.mayHaveAll();
        }
        return recipient
                .user()
                .may(recipient.right(), String.join(" ", item.vitals().types()));
    }

    /** For each event, who has got something that it ends. Of one document's, a follower takes those of its own type if there are any. */
    private List<Set<Member<Target>>> concerned(List<Letter.Item> items, Predicate<Member<Target>> wanted) {
        List<Set<Member<Target>>> all = new ArrayList<>();
        Set<Member<Target>> suited = new HashSet<>();
        for (Letter.Item item : items) {
            Vitals vitals = item.vitals();
            Set<Member<Target>> concerned = new LinkedHashSet<>();
            Set<Long> served = Set.copyOf(item.served());
            for (long queue : followersOf(vitals)) {
                Member<Target> member = members.withQueue(queue);
                if (member != null && wanted.test(member) && !vitals.mesh().equals(member.mesh())) {
                    if (isOfItsType(vitals, member)) {
                        suited.add(member);
                    }
                    if (!served.contains(member.key())) {
                        concerned.add(member);
                    }
                }
            }
            all.add(concerned);
        }
        for (int i = 0; i < items.size(); i++) {
            Vitals vitals = items.get(i).vitals();
            all.get(i).removeIf(member -> suited.contains(member) && !isOfItsType(vitals, member));
        }
        return all;
    }

    /** An operator may cancel a mesh's own event, which its peers have got and its gateway never has. */
    private Set<Long> followersOf(Vitals event) {
        Set<Long> queues = event.endsAny() ? got.concernedBy(event) : Set.of();
        return event.publisher().equals(Rights.OPERATOR)
                ? Stream.concat(queues.stream(), members.followingGateways()).collect(Collectors.toSet())
                : queues;
    }

    /** An update whose transaction was open when the subscription began may have been followed before it is replayed. */
    private boolean isRepeat(Member<Target> member, Vitals event, Holds.@Nullable Hold hold) {
        return (event.endsAny() && event.document() != 0 && got.has(Members.idOf(member), event))
                || (hold != null && !event.mesh().isEmpty() && !isFirstFromMesh(event, hold));
    }

    private boolean isFirstFromMesh(Vitals event, Holds.Hold hold) {
        String name = event.id() + " " + event.document();
        boolean first = hold.fromMeshes.add(name);
        if (first) {
            batch.unlessCommitted(() -> hold.fromMeshes.remove(name));
        }
        return first;
    }

    private static boolean isOfItsType(Vitals event, Member<Target> member) {
        return event.types().contains(member.record().typeIri());
    }

    private void remember(Vitals vitals, Stream<Member<Target>> receivers) throws Exception {
        List<Member<Target>> followers =
                receivers.filter(member -> member.record().follows()).toList();
        if (followers.isEmpty()) {
            return;
        }
        long record = shelf.next();
        List<Long> durable =
                followers.stream().filter(Members::isDurable).map(Members::idOf).toList();
        if (!durable.isEmpty()) {
            shelf.put(record, LifeShelf.Kind.GOT, Recollection.write(vitals, durable), batch.transaction());
        }
        batch.unlessCommitted(got.add(
                record,
                !durable.isEmpty(),
                vitals,
                followers.stream().map(Members::idOf).collect(Collectors.toSet())));
    }

    /** An event for a part that has ended, or whose node is retired, goes on to another part, if there is one. */
    private void passOn(Letter.Item item) throws Exception {
        for (long key : item.keys()) {
            if (awaited(() -> members.withKey(key)) != null) {
                continue;
            }
            Optional<Part> other = landing.otherPart(key);
            if (other.isEmpty()) {
                post.shipping().unwanted.increment();
            } else {
                Letter letter = new Letter(Letter.Kind.LIVE, members.self, 0, List.of(item.to(List.of(key))));
                post.send(other.get().node(), letter, true, batch.transaction());
            }
        }
    }

    private @Nullable Member<Target> awaited(Supplier<@Nullable Member<Target>> lookUp) {
        Member<Target> found = lookUp.get();
        return found != null
                ? found
                : landing.subscriptions()
                        .holding(() -> Optional.ofNullable(lookUp.get()))
                        .orElse(null);
    }

    private long firstSpare(Vitals event) {
        List<Entry> found = spares.of(event);
        return found.isEmpty() ? 0 : found.get(0).record();
    }
}
