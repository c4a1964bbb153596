package org.ontobus.broker.console;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ontobus.broker.http.Answer;
import org.ontobus.broker.http.Route;

/** Serves the console's files, which hold no data and so need no login. */
final class Pages {
    /** Only our own files run, and the browser refuses to turn any string into markup. */
    private static final String POLICY = String.join(
            "; ",
            "default-src 'none'",
            "script-src 'self'",
            "style-src 'self'",
            "img-src 'self'",
            "connect-src 'self'",
            "base-uri 'none'",
            "form-action 'none'",
            "frame-ancestors 'none'",
            "require-trusted-types-for 'script'",
            "trusted-types 'none'");

    private static final Pattern FILE = Pattern.compile("(?:[a-z]+/)?[a-z-]+\\.(html|js|css|svg)");
    private static final Map<String, String> MEDIA_TYPES =
            Map.of("html", "text/html", "js", "text/javascript", "css", "text/css", "svg", "image/svg+xml");

    List<Route> routes() {
        return List.of(
                wayIn("/"),
                wayIn("/console"),
                Route.get("/console/{file*}", "Gives the console's page, or one of its files.")
                        .open()
                        .givesRaw(MEDIA_TYPES.values().stream().sorted().toArray(String[]::new))
                        .refuses(404, "There is no such file.")
                        .by(request -> file(request.segment("file"))));
    }

    private static Route wayIn(String path) {
        return Route.get(path, "Leads to the console.")
                .open()
                .refuses(302, "The console is at /console/.")
                .by(request -> Answer.empty(302).with("Location", "console/"));
    }

    private static Answer file(String asked) throws IOException {
        Matcher name = FILE.matcher(asked.isEmpty() ? "index.html" : asked);
        try (InputStream in = name.matches() ? Pages.class.getResourceAsStream(name.group()) : null) {
            return in == null
                    ? Answer.problem(404, "The console has no such file.")
                    : Answer.bytes(MEDIA_TYPES.get(name.group(1)) + "; charset=utf-8", in.readAllBytes())
                            .with("Content-Security-Policy", POLICY);
        }
    }
}
