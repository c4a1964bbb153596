package org.ontobus.broker.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.events.Digest;
import org.ontobus.ontology.problems.RefusedException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The users of one node: those of its file, and those whom JAAS vouches for. Safe for any thread. */
public final class Users implements Logins {
    private static final Logger LOG = LoggerFactory.getLogger(Users.class);

    /** How long the directory's word on a password stands. */
    private static final long VOUCHED_NS = TimeUnit.MINUTES.toNanos(1);

    private static final int MOST_PASSWORD_CHARS = 4096;
    private final Path path;
    private final @Nullable Jaas jaas;
    private final LongSupplier ticker;
    private final Guesses guesses;
    private final String pepper = Passwords.invent();
    private final Map<String, Grants> grants = new ConcurrentHashMap<>();
    private final Map<String, Account> accounts = new ConcurrentHashMap<>();
    private final Map<String, Proof> proofs = new ConcurrentHashMap<>();
    private final Map<String, List<String>> vouchedRoles = new HashMap<>();
    private final List<Listener> listeners = new CopyOnWriteArrayList<>();
    private final Exceptions exceptions = new Exceptions(this::foresight);
    private volatile UsersFile file;
    private volatile @Nullable Supplier<Foresight> foresight;
    private volatile String trouble = "";
    private BiConsumer<String, List<String>> roleKeeper = (name, roles) -> {};
    private byte[] bytes;

    /** Hears of each change, one at a time. */
    public interface Listener {
        /** {@code now} is {@link Grants#NONE} for a user who is gone. */
        default void rightsChanged(String name, Grants now) {}

        /** The password with which the user has logged in is good no longer. */
        default void loggedOut(String name) {}
    }

    /** A password that was right, as a quick digest, since clients give it with every session and request. */
    private record Proof(String digest, String hash, long atNs, User user) {}

    /** Throws a {@link RefusedException} if a file is wrong. */
    public Users(Path file, @Nullable Path jaas, LongSupplier ticker) {
        path = file;
        bytes = UsersFile.bytes(file);
        this.file = UsersFile.parse(bytes, file);
        this.jaas = jaas == null ? null : new Jaas(jaas);
        this.ticker = ticker;
        guesses = new Guesses(ticker);
        review();
    }

    /**
     * Before anyone logs in.
     *
     * @param roles those that JAAS gave each user at the last login, which the user's durable subscriptions go by
     * @param keeper stores a change to them
     */
    public synchronized void recall(Map<String, List<String>> roles, BiConsumer<String, List<String>> keeper) {
        if (jaas != null) {
            vouchedRoles.putAll(roles);
        }
        roleKeeper = keeper;
        review();
    }

    /** Before any right is asked about. */
    public void resolveBy(Supplier<Foresight> value) {
        foresight = value;
    }

    /** It is first told the rights of all. */
    public synchronized void listen(Listener listener) {
        listeners.add(listener);
        grants.forEach(listener::rightsChanged);
    }

    @Override
    public boolean isOpen() {
        return false;
    }

    @Override
    public User named(String name) {
        return accounts.computeIfAbsent(name, unused -> new Account(name, () -> grantsOf(name), this::foresight));
    }

    @Override
    public boolean knows(String name) {
        return grants.containsKey(name);
    }

    @Override
    public List<User> exceptions() {
        return exceptions.standIns();
    }

    /** Notes the present rights of another node's user, who reads the rows and incidents of what is published here. */
    public void heed(String stranger, Grants now) {
        exceptions.note(stranger, List.of(now));
    }

    @Override
    public Optional<User> login(@Nullable String name, @Nullable String password, String from) {
        if (name == null
                || password == null
                || password.isEmpty()
                || password.length() > MOST_PASSWORD_CHARS
                || !Listed.isUserName(name)) {
            return Optional.empty();
        }
        String host = from.replaceAll("^.*/|(?<=[\\]\\d]):\\d+$", "");
        // Also for a password that is remembered, or the quick check would answer any number of guesses.
        if (!guesses.allows(host, name)) {
            return Optional.empty();
        }
        String digest = new Digest().add(pepper).add(password).hex(64);
        String hash = hashOf(name);
        Proof proof = proofs.get(name);
        if (proof != null
                && proof.hash.equals(hash)
                && MessageDigest.isEqual(proof.digest.getBytes(UTF_8), digest.getBytes(UTF_8))
                && (!hash.isEmpty() || (knows(name) && ticker.getAsLong() - proof.atNs < VOUCHED_NS))) {
            return Optional.of(proof.user);
        } else if (!(hash.isEmpty() ? isVouchedFor(name, password) : Passwords.matches(password, hash))) {
            guesses.failed(host, name);
            // What is no user's name may be a password, typed into the wrong field.
            Audit.log(
                    knows(name) ? name : "(unknown)",
                    "login from " + host + " refused"
                            + (guesses.allows(host, name) ? "" : ", as are all more for up to a minute"));
            return Optional.empty();
        }
        User user = new Account(name, () -> hashOf(name).equals(hash) ? grantsOf(name) : Grants.NONE, this::foresight);
        proofs.put(name, new Proof(digest, hash, ticker.getAsLong(), user));
        return Optional.of(user);
    }

    /** Takes the file anew if it has changed. One that is wrong changes nothing. Returns whether it has taken one. */
    public synchronized boolean reload() {
        byte[] before = bytes;
        try {
            byte[] now = UsersFile.bytes(path);
            if (!Arrays.equals(now, bytes)) {
                adopt(UsersFile.parse(now, path));
                bytes = now;
            }
            trouble = "";
        } catch (RefusedException e) {
            String news = "the users stay as they were: " + e.problems().get(0);
            if (!news.equals(trouble)) {
                LOG.error("{}", news);
            }
            trouble = news;
        }
        return !Arrays.equals(before, bytes);
    }

    /** The same for files that list the same users and roles with the same rights. It has nothing of the passwords. */
    public String digest() {
        Digest digest = new Digest();
        file.all().stream()
                .map(listed -> listed.title() + " " + listed.rights())
                .sorted()
                .forEach(digest::add);
        return digest.hex(16);
    }

    /** What is wrong with the file, the names in it that mean no one type, and the exceptions that reach further than it shows. */
    public List<String> warnings() {
        Stream<String> doubts = file.all().stream()
                .flatMap(listed -> listed.grants().entries().values().stream()
                        .flatMap(entries -> new Scope(entries, foresight()).doubts.stream())
                        .distinct()
                        .map(doubt -> "the rights of the " + listed + ": " + doubt));
        return Stream.concat(
                        Stream.of(trouble).filter(text -> !text.isEmpty()),
                        Stream.concat(doubts, exceptions.warnings()).limit(20))
                .toList();
    }

    private Foresight foresight() {
        return requireNonNull(foresight).get();
    }

    private Grants grantsOf(String name) {
        return grants.getOrDefault(name, Grants.NONE);
    }

    private String hashOf(String name) {
        return file.user(name).map(Listed::password).orElse("");
    }

    private boolean isVouchedFor(String name, String password) {
        if (jaas == null) {
            // It takes as long as for a user, so that the time tells no names.
            file.all().stream()
                    .filter(listed -> !listed.password().isEmpty())
                    .findFirst()
                    .ifPresent(listed -> {
                        boolean unused = Passwords.matches(password, listed.password());
                    });
            return false;
        }
        Optional<List<String>> roles = jaas.login(name, password);
        roles.ifPresent(given -> vouch(name, given));
        return roles.isPresent() && knows(name);
    }

    private synchronized void vouch(String name, List<String> roles) {
        if (!roles.equals(vouchedRoles.getOrDefault(name, List.of()))) {
            roleKeeper.accept(name, roles);
            vouchedRoles.put(name, roles);
            review(name);
        }
    }

    private void adopt(UsersFile next) {
        UsersFile last = file;
        file = next;
        review();
        for (Listed was : last.all()) {
            Optional<Listed> is = was.isRole() ? next.role(was.name()) : next.user(was.name());
            if (is.isEmpty()) {
                Audit.log(path.toString(), "removed the " + was);
            } else if (!is.get().password().equals(was.password())) {
                Audit.log(path.toString(), "changed the password of the " + was);
            }
            if (!was.isRole()
                    && is.filter(now -> now.password().equals(was.password())).isEmpty()) {
                listeners.forEach(listener -> listener.loggedOut(was.name()));
            }
        }
        for (Listed is : next.all()) {
            Optional<Listed> was = is.isRole() ? last.role(is.name()) : last.user(is.name());
            if (was.filter(earlier -> earlier.rights().equals(is.rights())).isEmpty()) {
                Audit.log(path.toString(), (was.isEmpty() ? "added the " : "changed the ") + is + ": " + is.rights());
            }
        }
    }

    private void review() {
        exceptions.note("", file.all().stream().map(Listed::grants).toList());
        Set<String> names = new HashSet<>(grants.keySet());
        names.addAll(vouchedRoles.keySet());
        file.all().stream().filter(listed -> !listed.isRole()).forEach(listed -> names.add(listed.name()));
        names.forEach(this::review);
    }

    private void review(String name) {
        List<String> roles = hashOf(name).isEmpty() ? vouchedRoles.getOrDefault(name, List.of()) : List.of();
        Grants now = file.grantsOf(name, roles);
        boolean known = file.user(name).isPresent() || !now.equals(Grants.NONE);
        if (known ? !now.equals(grants.get(name)) : grants.containsKey(name)) {
            grants.compute(name, (unused, before) -> known ? now : null);
            listeners.forEach(listener -> listener.rightsChanged(name, now));
        }
    }
}
