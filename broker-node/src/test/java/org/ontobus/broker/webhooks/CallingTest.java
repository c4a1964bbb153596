package org.ontobus.broker.webhooks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.ontology.problems.RefusedException;

/** Nothing here opens a connection or looks a name up. */
class CallingTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.test              | https://A.test./x        | 203.0.113.7      | true
            a.test:443          | http://a.test/           | 203.0.113.7      | false
            *.a.test            | https://x.y.a.test/      | 2001:db8::1      | true
            *.a.test            | https://nota.test/       | 203.0.113.7      | false
            a.test              | https://a.test/          | 127.0.0.1        | false
            a.test              | https://a.test/          | ::ffff:127.0.0.1 | false
            a.test              | https://a.test/          | ::1              | false
            a.test 127.0.0.0/8  | https://a.test/          | 127.0.0.9        | true
            127.0.0.0/30        | http://127.0.0.3/        | ::1              | true
            127.0.0.0/30        | http://127.0.0.4/        | ::1              | false
            127.0.0.1           | http://a.test/           | 127.0.0.1        | false
            [::1]:81            | http://[::1]:81/         | ::1              | true
            localhost           | http://localhost:81/     | 127.0.0.1        | true
            localhost           | http://localhost:81/     | 203.0.113.7      | false
            """)
    void aHostIsAllowedByItsNameAndItsAddress(String entries, String url, String resolved, boolean allowed) {
        AllowedHosts hosts = new AllowedHosts(
                Stream.of(entries.split(" ", -1)).map(AllowedHosts.Entry::parse).toList(), name -> new InetAddress[] {
                    InetAddress.getByAddress(NetUtil.createByteArrayFromIpAddressString(resolved))
                });

        Throwable refusal = catchThrowable(() -> hosts.addresses(Destination.parse(url)));
        assertThat(refusal == null ? "" : refusal.getMessage()).matches(allowed ? "" : ".*\\[forbidden]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "*", "http://a.test", "a.test/8", "127.0.0.1/33", "a.test:0", "127.0.0"})
    void aWrongEntryIsRefused(String entry) {
        assertThatThrownBy(() -> AllowedHosts.Entry.parse(entry)).hasMessageContaining("no host to allow");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "ftp://a.test/", "http://me:sesame@a.test/", "http://a.test/a sesame", "http://a.test:0/"})
    void aWrongUrlIsRefusedWithoutBeingRepeated(String url) {
        assertThatThrownBy(() -> Destination.parse(url))
                .isInstanceOf(RefusedException.class)
                .hasMessageNotContaining("sesame");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1     | ''                            | 0 | 1000
            4     | soon                          | 1 | 10000
            99999 | ''                            | 0 | 600000
            1     | 30                            | 0 | 30000
            1     | Thu, 01 Jan 1970 00:01:00 GMT | 0 | 60000
            """)
    void pausesDoubleUnlessTheServerAsksForMore(int failures, String retryAfter, double chance, long millis) {
        assertThat(Retries.pause(Duration.ofSeconds(1), failures, retryAfter, Instant.EPOCH, chance))
                .hasMillis(millis);
    }
}
