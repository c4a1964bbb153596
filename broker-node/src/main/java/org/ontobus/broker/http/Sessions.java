package org.ontobus.broker.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Base64;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ontobus.broker.access.Logins;
import org.ontobus.broker.access.Right;
import org.ontobus.broker.access.User;

/**
 * Tells who sends a request: by a name and password in it, or by the cookie that a browser gets on logging in. Sessions
 * last no longer than the node runs.
 */
public final class Sessions {
    private static final Duration LIFETIME = Duration.ofHours(12);
    private static final int MOST_OF_A_USER = 100;
    private static final String COOKIE = "ontobus-";
    private static final Pattern HOST_PORT = Pattern.compile(":(\\d{1,5})$");
    private static final int TOKEN_BYTES = 32;
    private static final int LOGIN_BYTES = 16 << 10;

    private final Logins logins;
    private final InstantSource clock;
    private final String cookie;
    private final boolean secure;

    /** By their tokens, oldest first. */
    private final Map<String, Session> sessions = new LinkedHashMap<>();

    /** The body of a request to log in. */
    public record Login(String name, String password) {}

    /**
     * Who the client is.
     *
     * @param login whether the node has users, who must log in
     * @param rights those that the user has for some type
     */
    public record Identity(String name, boolean login, List<Right> rights) {}

    private record Session(User user, Instant until) {}

    /** A browser keeps cookies by host alone, so each node of a host names its own by its port. */
    public Sessions(Logins logins, InstantSource clock, int port, boolean secure) {
        this.logins = logins;
        this.clock = clock;
        this.cookie = COOKIE + port;
        this.secure = secure;
    }

    public List<Route> routes() {
        return List.of(
                Route.get("/session", "Tells who the client is.")
                        .anyUser()
                        .gives(Identity.class)
                        .by(request -> identity(request.user())),
                Route.post("/session", "Logs a browser in, and sets its cookie.")
                        .open()
                        .takes(Login.class)
                        .atMost(LOGIN_BYTES)
                        .gives(Identity.class)
                        .refuses(401, "The name or the password is wrong.")
                        .by(this::logIn),
                Route.post("/session/end", "Logs a browser out.")
                        .open()
                        .takesRaw("*/*")
                        .atMost(LOGIN_BYTES)
                        .gives(Identity.class)
                        .by(this::logOut));
    }

    public String cookie() {
        return cookie;
    }

    boolean areNeeded() {
        return !logins.isOpen();
    }

    Optional<User> user(Head head) {
        String authorization = head.header("Authorization");
        if (logins.isOpen()) {
            return Optional.of(User.ANYONE);
        } else if (!authorization.regionMatches(true, 0, "Basic ", 0, 6)) {
            return session(head);
        }
        String[] pair;
        try {
            pair = new String(
                            Base64.getDecoder()
                                    .decode(authorization.substring(6).strip()),
                            UTF_8)
                    .split(":", 2);
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
        return pair.length == 2 ? logins.login(pair[0], pair[1], head.from()) : Optional.empty();
    }

    /** A script in a page has a form of its own, and {@code Basic} would make the browser put its dialog in front. */
    static Answer challenge(Head head) {
        boolean script = head.header("Sec-Fetch-Dest").equals("empty")
                || !head.header("Referer").isEmpty();
        return Answer.problem(401, "This needs the name and the right password of a user.")
                .with(
                        "WWW-Authenticate",
                        script ? "Cookie realm=\"ontobus\"" : "Basic realm=\"ontobus\", charset=\"UTF-8\"");
    }

    private Answer logIn(Request request) {
        Login login;
        try {
            login = request.as(Login.class);
        } catch (IOException e) {
            // The parser's own words could quote the password.
            return Answer.problem(400, "The body must be an object with a name and a password.");
        }
        User user =
                logins.login(login.name, login.password, request.head().from()).orElse(null);
        if (user == null) {
            return challenge(request.head());
        }
        return logins.isOpen() ? identity(user) : withCookie(identity(user), request.head(), open(user), LIFETIME);
    }

    private synchronized Answer logOut(Request request) {
        tokens(request.head()).forEach(sessions::remove);
        return withCookie(identity(logins.isOpen() ? User.ANYONE : User.NOBODY), request.head(), "", Duration.ZERO);
    }

    private Answer identity(User user) {
        return Answer.ok(new Identity(user.name(), areNeeded(), rights(user)));
    }

    private static List<Right> rights(User user) {
        return Stream.of(Right.values()).filter(user::mayAny).toList();
    }

    private Answer withCookie(Answer answer, Head head, String token, Duration lifetime) {
        boolean https = secure || head.header("Origin").startsWith("https:");
        return answer.with(
                "Set-Cookie",
                cookie(head) + "=" + token + "; Path=/; Max-Age=" + lifetime.toSeconds() + "; HttpOnly; SameSite=Strict"
                        + (https ? "; Secure" : ""));
    }

    private synchronized String open(User user) {
        Instant now = clock.instant();
        sessions.values().removeIf(session -> !now.isBefore(session.until));
        List<String> own = sessions.entrySet().stream()
                .filter(entry -> entry.getValue().user.name().equals(user.name()))
                .map(Map.Entry::getKey)
                .toList();
        if (own.size() >= MOST_OF_A_USER) {
            sessions.remove(own.get(0));
        }
        byte[] random = new byte[TOKEN_BYTES];
        new SecureRandom().nextBytes(random);
        String token = HexFormat.of().formatHex(random);
        sessions.put(token, new Session(user, now.plus(LIFETIME)));
        return token;
    }

    /** A user who has been removed has no rights left. */
    private synchronized Optional<User> session(Head head) {
        return tokens(head)
                .map(sessions::get)
                .filter(session -> session != null && clock.instant().isBefore(session.until))
                .map(Session::user)
                .filter(user -> !rights(user).isEmpty())
                .findFirst();
    }

    private Stream<String> tokens(Head head) {
        String start = cookie(head) + "=";
        return Stream.of(head.header("Cookie").split("[;,]", -1))
                .map(String::strip)
                .filter(pair -> pair.startsWith(start))
                .map(pair -> pair.substring(start.length()));
    }

    /** Through tunnels or a container engine, the browser sees other ports than the nodes' own, which may all be one. */
    private String cookie(Head head) {
        Matcher port = HOST_PORT.matcher(head.header("Host"));
        return port.find() ? COOKIE + port.group(1) : cookie;
    }
}
