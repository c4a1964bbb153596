package org.ontobus.broker.access;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The log of administrative changes and of refused logins, under the logger {@value #LOGGER}. */
public final class Audit {
    public static final String LOGGER = "org.ontobus.audit";
    private static final Logger LOG = LoggerFactory.getLogger(LOGGER);

    private Audit() {}

    /** Records what a user has done, on one line. It must hold no password, secret or event. */
    public static void log(User user, String deed) {
        log(user.name(), deed);
    }

    public static void log(String user, String deed) {
        LOG.info("{}: {}", oneLine(user), oneLine(deed));
    }

    private static String oneLine(String text) {
        return (text.length() > 1000 ? text.substring(0, 1000) + "..." : text)
                .replaceAll("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]", "?");
    }
}
