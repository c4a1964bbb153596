package org.ontobus.manet.custody;

import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.editions.Definitions;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.editions.Editions;
import org.ontobus.manet.host.Host;
import org.ontobus.manet.link.Frame;
import org.ontobus.manet.link.Link;
import org.ontobus.manet.routing.JoinQuery;
import org.ontobus.manet.routing.Multicast;
import org.ontobus.manet.routing.Post;
import org.ontobus.manet.routing.Service;
import org.ontobus.manet.subscribing.Interest;
import org.ontobus.manet.subscribing.Subscriptions;
import org.ontobus.manet.summary.Advert;
import org.ontobus.manet.wire.Unpacker;

/**
 * A node's durable events and subscriptions. Called only on the station's thread.
 *
 * <ol>
 *   <li>A subscriber's registration spreads to gateways, publishers of durable events and carriers.
 *   <li>A publisher keeps each durable event as a letter to those who registered for it, and multicasts it as any other.
 *   <li>Whoever holds a letter offers it to each addressee that it can reach, and to each carrier in range.
 *   <li>An addressee answers with a receipt once its application has acknowledged the event. Receipts spread as letters
 *       do, clear the carriers' stores, and reach the publisher.
 * </ol>
 */
public final class Custody {
    private static final long LEASES_MS = Duration.ofHours(1).toMillis();

    private final Self self;
    private final Host host;
    private final Mesh mesh;
    private final Registry registry;
    private final Registrar registrar;
    private final Letters letters;
    private final Addresser addresser;
    private final Inbox inbox;
    private final Courier courier;
    private final Reception reception;
    private final Crier crier;
    private final Intake intake;

    /** Each attached interest is also an ordinary subscription, so that multicast brings its events. */
    private final Map<String, Map<Interest, Subscriptions.Subscription>> lures = new HashMap<>();

    private boolean ticking;

    /** The other parts of the station. {@code isMulticasting} tells whether events wait in its outbox. */
    public record Mesh(
            Link link,
            Post post,
            Multicast multicast,
            Editions editions,
            Definitions definitions,
            Subscriptions subscriptions,
            BooleanSupplier isMulticasting) {}

    /** Gets events on the station's thread, and so must not block. It may answer later. */
    public interface Handler {
        void accept(Envelope envelope, Edition edition, Acknowledgement acknowledgement);
    }

    /** Goes on with what the host's shelf has. */
    public Custody(Host host, String name, Mesh mesh) {
        this.host = host;
        this.mesh = mesh;
        self = new Self(host, name);
        registry = new Registry(self);
        registrar = new Registrar(self, mesh.editions, registry);
        letters = new Letters(self);
        addresser = new Addresser(self, mesh.editions, registry, letters);
        inbox = new Inbox(self, mesh.editions, registrar, this::acknowledged);
        courier = new Courier(self, mesh, registry, letters, addresser);
        reception = new Reception(self, mesh, registry, registrar, letters, addresser, inbox);
        crier = new Crier(self, mesh, registry, letters, courier);
        intake = new Intake(self, registry, letters, addresser, courier);
        connect();
        host.agenda().after(0, this::tendLeases);
        keepTicking();
    }

    public void configure(CustodySettings settings) {
        self.settings = settings;
        keepTicking();
    }

    /** The station's name, or else one that it has made up and keeps on its shelf. */
    public String name() {
        return self.name;
    }

    /** Makes this node a gateway. */
    public void lead() {
        self.gateway = true;
        registrar.renewSoon();
    }

    /**
     * Makes a durable subscription, or takes one up again with these interests. It gets each event that matches any of them
     * once, be that durable or not.
     */
    public void subscribe(String id, List<Interest> interests, Handler handler) {
        registrar.put(id, interests);
        inbox.attach(id, handler);
        lure(id, registrar.interests(id));
    }

    /** Stops deliveries. Durable events are kept for the subscription, as they are while the node is off. */
    public void detach(String id) {
        inbox.detach(id);
        lure(id, Set.of());
    }

    public void unsubscribe(String id) {
        detach(id);
        registrar.remove(id);
    }

    /** The ids of its durable subscriptions, attached or not. */
    public List<String> subscriptions() {
        return List.copyOf(registrar.ids());
    }

    /** Those of other nodes. */
    public List<Registration> registrations() {
        return registry.all().stream()
                .filter(each -> !each.name().equals(self.name) && !each.wants.isEmpty())
                .toList();
    }

    /** Tells when the interests of other nodes have changed. */
    public void onRegistrations(Runnable listener) {
        registry.onChange((name, before, after) -> {
            if (!name.equals(self.name) && !before.equals(after)) {
                host.agenda().after(0, listener);
            }
        });
    }

    /** Whether the event would have an addressee, if this node published it. */
    public boolean isWanted(Envelope envelope, Edition edition) {
        return !addresser.addressees(envelope, edition).isEmpty();
    }

    /** Whether the store would take one more event, of up to a sixteenth of its size. */
    public boolean hasRoom() {
        return intake.hasRoom();
    }

    /**
     * Returns once one of this node's events is safe on its shelf.
     *
     * @param packed as the edition packs it
     * @throws RefusedException if it is too large, or the store or the disk is full
     */
    public void keep(Envelope envelope, Edition edition, byte[] packed) {
        intake.accept(envelope, edition, packed);
        crier.callIfDue();
    }

    /** Whether an event of its own with this identity waits for a receipt. */
    public boolean isUnderway(String eventId) {
        return !letters.underway(eventId).isEmpty();
    }

    /** Gives up those, and says whether there were any. A copy that a carrier has goes on. */
    public boolean withdraw(String eventId) {
        List<Letter> underway = letters.underway(eventId);
        underway.forEach(letters::remove);
        return !underway.isEmpty();
    }

    /** How many of its own events wait for a receipt, or for anyone to want them. */
    public int outstanding() {
        return letters.own.underway.size();
    }

    /** How many of those wait for anyone to want them. */
    public int unclaimed() {
        return letters.own.waiting.size();
    }

    /** How many of its own events each addressee has yet to acknowledge. */
    public NavigableMap<String, Integer> awaited() {
        NavigableMap<String, Integer> awaited = new TreeMap<>();
        letters.own.pending.forEach((name, load) -> awaited.put(name, load.letters));
        return awaited;
    }

    /** The names that other nodes have told it, by their addresses; the one that was heard last comes last. */
    public Map<Integer, String> names() {
        return courier.names();
    }

    /** How many events of others it carries. */
    public int carried() {
        return letters.carried.underway.size();
    }

    public void onReceipt(Consumer<Receipt> listener) {
        letters.onReceipt(listener);
    }

    /** Sends a beacon now, for a radio that can tell when another comes into range. */
    public void announce() {
        if (isConcerned()) {
            crier.beacon();
        }
    }

    private void connect() {
        registry.onChange(addresser::registered);
        registry.onChange((name, before, after) -> courier.stir());
        letters.onChange(() -> {
            courier.stir();
            keepTicking();
        });
        courier.onLoss(crier::callIfDue);
        mesh.editions.onChange(() -> {
            inbox.changed();
            registrar.renewSoon();
        });
        mesh.editions.spare(() -> letters.all().stream()
                .filter(letter -> letter.own && letter.held)
                .map(letter -> letter.docket.edition())
                .collect(Collectors.toSet()));
        mesh.subscriptions.tap(this::multicast);
        mesh.multicast.onQuery(this::queried);
        mesh.link.on(Frame.BEACON, this::beaconed);
        mesh.post.on(Service.CUSTODY, this::received);
    }

    private void multicast(Envelope envelope, Edition edition, boolean durable) {
        if (!durable) {
            inbox.takeAtBestEffort(envelope, edition);
        } else if (!lures.isEmpty()) {
            long event = Docket.Id.of(envelope.event());
            // After a restart, neighbours may still have what it sent under its old address.
            if (letters.get(new Docket.Id(event, self.name)) == null) {
                inbox.take(event, envelope, edition);
            }
        }
    }

    private void queried(JoinQuery query) {
        boolean call = query.advert().hasRole(Advert.CALLING);
        if (isConcerned() && (call || query.advert().hasRole(Advert.GATEWAY))) {
            boolean mayMatter = registrar.isRegistered() || !letters.isEmpty();
            courier.meet(query.origin(), null, mayMatter && (call || courier.hasMissed(query.origin())));
        }
    }

    private void beaconed(int neighbour, Unpacker beacon) {
        Card card = Card.read(beacon.u8(), beacon);
        if (isConcerned()) {
            mesh.post.learn(neighbour, neighbour);
            courier.meet(neighbour, card, courier.hasMissed(neighbour));
        }
    }

    private void received(int from, Unpacker message) {
        int first = message.u8();
        int kind = first >> 4;
        Card card = Card.read(first, message);
        courier.meet(from, card, kind == Card.WHO);
        if (kind == Card.PARCEL) {
            reception.take(from, Parcel.read(card.name(), message));
        } else if (kind == Card.ANSWER) {
            courier.answered(
                    from, message.upTo(Integer.MAX_VALUE), message.list(Parcel.MAX_ENTRIES, Parcel.Verdict::read));
        }
    }

    /** A node that has nothing to do with durable events stays silent. */
    private boolean isConcerned() {
        return self.gateway || self.settings.carrying() || registrar.isRegistered() || !letters.isEmpty();
    }

    private void acknowledged(long event) {
        letters.ofEvent(event).stream()
                .filter(letter -> letter.docket.isPendingFor(self.name))
                .forEach(letter -> addresser.report(letter, Map.of(self.name, Standing.TAKEN)));
    }

    private void lure(String id, Set<Interest> interests) {
        Map<Interest, Subscriptions.Subscription> old =
                Objects.requireNonNullElseGet(lures.remove(id), LinkedHashMap::new);
        for (Interest interest : interests) {
            lures.computeIfAbsent(id, unused -> new LinkedHashMap<>())
                    .put(
                            interest,
                            Objects.requireNonNullElseGet(
                                    old.remove(interest),
                                    () -> mesh.subscriptions.add(interest, (envelope, edition) -> {})));
        }
        old.values().forEach(Subscriptions.Subscription::close);
    }

    private void keepTicking() {
        if (!ticking && (self.settings.carrying() || !letters.isEmpty())) {
            ticking = true;
            host.jittered(0, 100, this::tick);
        }
    }

    private void tick() {
        ticking = self.settings.carrying() || !letters.isEmpty();
        if (ticking) {
            // First, so that a fault below does not end the ticks.
            host.jittered(self.beaconMs() * 9 / 10, (int) Math.min(self.beaconMs() / 5, 60_000), this::tick);
        }
        letters.removeExpired();
        if (crier.isBeaconing()) {
            crier.beacon();
        }
        crier.callIfDue();
        reception.deliverCarried();
    }

    private void tendLeases() {
        host.agenda().after(LEASES_MS, this::tendLeases);
        registrar.renew();
        registry.removeLapsed();
    }
}
