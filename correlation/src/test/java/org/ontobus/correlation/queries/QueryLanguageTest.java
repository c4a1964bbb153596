package org.ontobus.correlation.queries;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ontobus.correlation.queries.Stocks.quote;

import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ontobus.correlation.queries.keeping.Results;
import org.ontobus.correlation.queries.language.Query;
import org.ontobus.correlation.queries.language.Term;
import org.ontobus.correlation.queries.sharing.Groups;
import org.ontobus.correlation.queries.sharing.Signature;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.testing.Fixtures;

class QueryLanguageTest {
    private static final long ROOM = 1 << 20;

    @AutoClose
    final Stocks stocks = new Stocks();

    @Test
    void theTravellersQueryRunsAsPrinted() {
        Results kept = stocks.keep("""
                SELECT stock.symbol, stock.volume_traded
                FROM nyse.stream
                WHERE stock.symbol = 'ORA' or 'SUN' AND stock.volume_traded > 1000
                AT every interval of 10 minutes
                STORE only top 5 volumes""", ROOM);
        stocks.send(quote("ORA", 1, 900), quote("MSN", 1, 9000));
        IntStream.of(3, 7, 2, 8, 5, 4, 6).forEach(n -> stocks.send(quote(n % 2 == 0 ? "ORA" : "SUN", 1, 1000 * n)));
        stocks.pass(599);
        assertThat(stocks.rows(kept)).isEmpty();

        stocks.pass(2);
        assertThat(stocks.rows(kept))
                .containsExactly(
                        "{'symbol':'ORA','volume_traded':8000}",
                        "{'symbol':'SUN','volume_traded':7000}",
                        "{'symbol':'ORA','volume_traded':6000}",
                        "{'symbol':'SUN','volume_traded':5000}",
                        "{'symbol':'ORA','volume_traded':4000}");
    }

    @Test
    void aStoredWindowHasItsLastThirtyMinutes() {
        Results kept = stocks.keep(
                "select * from nyse.stream where Stock.symbol = 'MSN' or Stock.symbol = 'ORA' STORE = 30 minutes",
                ROOM);
        stocks.send(quote("MSN", 1, 1));
        stocks.pass(1000);
        stocks.send(quote("ORA", "2.50", 2), quote("SUN", 3, 3));
        assertThat(stocks.rows(kept)).hasSize(2);

        stocks.pass(1000);
        assertThat(stocks.rows(kept))
                .singleElement()
                .asString()
                .contains("'symbol':'ORA'", "'price':2.50", "'volume':2")
                .doesNotContain("null");
    }

    @Test
    void similarityIsThatOfThePapersExamples() {
        Signature first =
                Stocks.compile("select * from R where R.a = 5 and R.b = 3").signature();
        assertThat(first.predSim(Stocks.compile("select * from R where R.a = 3 and R.c = 2 and R.b = 4")
                        .signature()))
                .isEqualTo(2.0 / 3);
        assertThat(first.querySim(Stocks.compile("select * from R where R.a = 3 and R.b = 4")
                        .signature()))
                .isEqualTo(1);
        assertThat(first.predSim(
                        Stocks.compile("select * from R where 5 > a and b <> 4").signature()))
                .isZero();
        assertThat(Stocks.compile("select a from R where a < 1").signature())
                .isEqualTo(Stocks.compile("select a as x from R where 5 > a").signature());

        Signature joined = Stocks.compile("SELECT symbol, name FROM Stock JOIN companies USING (symbol)")
                .signature();
        Signature plain =
                Stocks.compile("SELECT symbol, price, volume, high FROM Stock").signature();
        assertThat(List.of(joined.predSim(plain), joined.projSim(plain), joined.dsSim(plain)))
                .containsExactly(1.0, 0.25, 0.5);
    }

    @Test
    void thePapersThreeQueriesAreOneGroupAndEachGetsItsOwn() {
        List<String> texts = List.of(
                "SELECT stock.symbol, stock.volume_traded FROM nyse.stream\nWHERE stock.symbol = 'ABC' or stock.symbol = 'CDE'",
                "SELECT stock.symbol, stock.traded_price FROM nyse.stream\nWHERE stock.symbol = 'EFG'",
                "SELECT stock.symbol, stock.high FROM nyse.stream\nWHERE stock.symbol = 'CDE'");
        Groups<String> groups = new Groups<>();
        texts.forEach(text -> groups.join(text, Stocks.compile(text).signature()));
        assertThat(groups.all()).hasSize(1);
        assertThat(groups.find(
                        Stocks.compile("SELECT price FROM Stock WHERE high > 3").signature()))
                .isNull();

        List<List<String>> rows = texts.stream().map(stocks::ask).toList();
        stocks.send(quote("CDE", 1, 10), quote("EFG", 2, 20));
        assertThat(rows)
                .containsExactly(
                        List.of("{'symbol':'CDE','volume_traded':10}"),
                        List.of("{'symbol':'EFG','traded_price':2}"),
                        List.of("{'symbol':'CDE','high':null}"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "price ROSE BY 5%                                | 21 5",
                "price increases by more than 5%                 | 5",
                "price FELL BY 50 percent                        | 0",
                "price changed more than 5%                      | 0 5",
                "price CHANGED                                   | 21 10.2 0 5",
                "price rose                                      | 21 10.2 5",
                "price ROSE BY 1                                 | 21 5",
                "NOT price CHANGED                               | 21.0",
                "symbol = 'SUN' AND price ROSE                   | 10.2",
                "volume increases 2% OR symbol = 'SUN' AND price rises by more than 5% | 21.0"
            })
    void aChangeIsFromTheLastValueOfTheSameKey(String condition, String prices) {
        List<String> rows =
                stocks.ask("SELECT price FROM Stock WHERE " + condition + " PER symbol OVER THE NEXT three months");
        stocks.send(
                quote("ORA", 20, 100),
                quote("SUN", 10, 100),
                quote("ORA", 21, 101),
                quote("SUN", 10.2, 100),
                quote("ORA", null, 101),
                quote("ORA", 21.0, 104),
                quote("ORA", 0, 104),
                quote("ORA", 5, 104));
        assertThat(rows)
                .containsExactlyElementsOf(Stream.of(prices.split(" "))
                        .map(price -> "{'price':" + price + "}")
                        .toList());
    }

    @Test
    void aTypesKeySaysWhoseValueItIsAndOnlyKeysNarrowTheFeed() {
        Query query = Stocks.compile("SELECT metres FROM Level WHERE gauge = 'g' AND metres > 2 AND metres ROSE");
        assertThat(query.watches().get(0).keys()).extracting(Term::name).containsExactly("gauge");
        assertThat(query.feed().selector()).isEqualTo("\"gauge\" = 'g'");
    }

    @Test
    void aJoinGivesARowForEachOfTheTables() {
        List<String> all =
                stocks.ask("SELECT s.symbol, c.name, staff FROM Stock s JOIN companies AS c ON c.symbol = s.symbol");
        List<String> tested = stocks.ask(
                "SELECT name FROM Stock JOIN Companies USING (symbol) WHERE sector = 'Food' AND staff < volume");
        List<String> outer = stocks.ask("SELECT * FROM Stock LEFT JOIN companies USING (symbol) WHERE sector IS NULL");
        stocks.send(quote("SUN", 1, 50), quote("ORA", 2, 50), quote("MSN", 3, 50));

        assertThat(all)
                .containsExactly(
                        "{'symbol':'SUN','name':'Sunflower','staff':40}",
                        "{'symbol':'SUN','name':'Sun Oil','staff':null}",
                        "{'symbol':'ORA','name':'Orange','staff':900}");
        assertThat(tested).containsExactly("{'name':'Sunflower'}");
        assertThat(outer).singleElement().asString().contains("'symbol':'MSN'").doesNotContain("sector");
    }

    @Test
    void aggregatesComeEachIntervalOrRunOn() {
        List<String> each = stocks.ask(
                "SELECT sector, COUNT(*), sum(price), AVG(volume) AS mean, MIN(symbol), MAX(price) FROM Stock JOIN companies USING (symbol) GROUP BY sector EVERY 1m30s");
        List<String> running = stocks.ask("SELECT COUNT(price) AS n, SUM(price) AS total FROM Stock");
        stocks.send(quote("SUN", 0.1, 1), quote("ORA", 0.2, 2), quote("ORA", null, 2));
        stocks.pass(91);
        stocks.send(quote("ORA", 7, 9));
        stocks.pass(1000);

        assertThat(each)
                .containsExactly(
                        "{'sector':'Energy','COUNT(*)':1,'SUM(price)':0.1,'mean':1,'MIN(symbol)':'SUN','MAX(price)':0.1}",
                        "{'sector':'Food','COUNT(*)':3,'SUM(price)':0.3,'mean':1.666666666666667,'MIN(symbol)':'ORA','MAX(price)':0.2}",
                        "{'sector':'Food','COUNT(*)':1,'SUM(price)':7,'mean':9,'MIN(symbol)':'ORA','MAX(price)':7}");
        assertThat(running)
                .containsExactly(
                        "{'n':1,'total':0.1}", "{'n':2,'total':0.3}", "{'n':2,'total':0.3}", "{'n':3,'total':7.3}");
    }

    @Test
    void nestedAndRepeatedValuesFollowTheSchemaAndTextStaysText() {
        List<String> rows = stocks.ask("""
                -- Comments are passed over.
                SELECT customer AS "who's \\ ""it"" ", tag, line.price, ob_publisher FROM shop:order /* here too */
                WHERE XPATH '/order[line/sku = "k"]' AND customer LIKE 'O''%' AND rush IS NULL;""");
        stocks.send(
                Stocks.event(
                        Fixtures.order(
                                "",
                                "<customer>O'\"&#x9b;</customer><tag>t</tag><line><sku>k</sku><price currency='EUR'>18.00</price></line>")));
        assertThat(rows)
                .singleElement()
                .asString()
                .startsWith("{'who's \\\\ \\'it\\' ':'O'\\'\\u009b','tag':['t'],'line.price':[{")
                .contains("'currency':'EUR'", "'value':18.00")
                .endsWith("'ob_publisher':'floor'}");
    }

    @Test
    void aStoreKeepsWhatItIsAskedToWithinItsRoom() {
        Results lowest = stocks.keep("SELECT symbol FROM Stock STORE only bottom 2 price", ROOM);
        Results recentTop = stocks.keep("SELECT symbol FROM Stock STORE only top 1 price STORE = 1 minute", ROOM);
        Results last = stocks.keep("SELECT symbol FROM Stock STORE last 2 rows", ROOM);
        Results none = stocks.keep("SELECT symbol FROM Stock STORE nothing", ROOM);
        Results cramped = stocks.keep("SELECT symbol FROM Stock STORE = 1 hour", 400);
        stocks.send(quote("A", 9, 1));
        stocks.pass(40);
        stocks.send(quote("B", 10e-1, 1), quote("C", 5, 1), quote("D", null, 1), quote("E", 5, 1));
        assertThat(stocks.rows(recentTop)).containsExactly("{'symbol':'A'}");
        stocks.pass(40);

        assertThat(stocks.rows(lowest)).containsExactly("{'symbol':'B'}", "{'symbol':'C'}");
        assertThat(stocks.rows(recentTop)).containsExactly("{'symbol':'C'}");
        assertThat(stocks.rows(last)).containsExactly("{'symbol':'D'}", "{'symbol':'E'}");
        assertThat(stocks.rows(none)).isEmpty();
        assertThat(stocks.rows(cramped)).containsExactly("{'symbol':'D'}", "{'symbol':'E'}");
        assertThat(List.of(last.dropped(), cramped.dropped())).containsExactly(0L, 3L);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "SELECT symbl FROM Stock                          | 8  | allowed: symbol,",
                "SELECT symbol FROM Stok                          | 20 | allowed: Stock,",
                "SELECT symbol FROM Stock WHERE stock.prise > 1   | 32 | allowed: price,",
                "SELECT line.skew FROM order                      | 8  | allowed: sku,",
                "SELECT q.symbol FROM Stock                       | 8  | FROM Stock AS q",
                "SELECT symbol FROM Stock WHER price > 1          | 26 | allowed: WHERE,",
                "SELECT symbol Stock                              | 15 | AS or FROM",
                "SELECT symbol FROM Stock WHERE price >           | 39 | ends too soon",
                "SELECT symbol FROM Stock WHERE symbol = 'ORA     | 41 | never closed",
                "SELECT symbol FROM Stock WHERE symbol = ORA      | 41 | no such property",
                "SELECT symbol FROM Stock WHERE price = NULL      | 40 | IS NULL",
                "SELECT symbol FROM Stock WHERE price ROSE BY 5%  | 32 | add PER",
                "SELECT symbol FROM Stock PER symbol              | 30 | GROUP BY",
                "SELECT symbol, MAX(price) FROM Stock             | 8  | must be in GROUP BY",
                "SELECT MEAN(price) FROM Stock                    | 8  | no such aggregate",
                "SELECT price, high AS price FROM Stock           | 15 | two columns",
                "SELECT * FROM Stock JOIN company USING (symbol)  | 26 | allowed: companies",
                "SELECT * FROM Stock JOIN companies ON symbol = companies.ticker | 48 | no such column",
                "SELECT symbol FROM Stock JOIN companies ON symbol = name | 8 | both the type and the table",
                "SELECT * FROM Stock AT every interval of 10 minuts | 42 | a span of time",
                "SELECT * FROM Stock EVERY 1ms                    | 27 | from 100ms",
                "SELECT * FROM Stock STORE only top 0 price       | 36 | from 1 to",
                "SELECT * FROM Stock STORE only top 5 volums      | 38 | allowed: volume,",
                "SELECT * FROM Stock EVERY 1s EVERY 2s            | 30 | already",
                "SELECT * FROM Stock UNTIL 'soon'                 | 27 | a time in single quotes",
                "SELECT * FROM QueryResult                        | 15 | cannot read the results"
            })
    void aRefusalGivesThePlaceAndTheNearestName(String text, int column, String words) {
        Problem problem = Fixtures.refusal(() -> Stocks.compile("\r\n" + text));
        assertThat(problem.toString())
                .startsWith("line 2, column " + column + ": ")
                .contains(words);
    }

    @Test
    void theTopOfAWindowNeedsRoomOnlyForRowsThatCanGetThere() {
        Results kept = stocks.keep("SELECT volume FROM Stock STORE only top 3 volume STORE = 200 seconds", 15_000);
        List<Integer> volumes = new Random(8).ints(600, 0, 500).boxed().toList();
        for (int i = 0; i < volumes.size(); i++) {
            stocks.pass(1);
            stocks.send(quote("A", 1, volumes.get(i)));
            assertThat(stocks.rows(kept))
                    .isEqualTo(volumes.subList(Math.max(0, i - 199), i + 1).stream()
                            .sorted(Comparator.reverseOrder())
                            .limit(3)
                            .map(volume -> "{'volume':" + volume + "}")
                            .toList());
        }
        assertThat(kept.dropped()).isZero();
    }

    @Test
    void aColumnOfNumbersIsFoundByQuotedOnesAndOneOfTextIsNoNumber() {
        String joined = "SELECT name FROM Stock JOIN companies USING (symbol) WHERE ";
        List<List<String>> found = Stream.of("staff = '40'", "'40' = staff", "staff IN ('40', '41')")
                .map(test -> stocks.ask(joined + test))
                .toList();
        stocks.send(quote("SUN", 1, 1));

        assertThat(found).containsOnly(List.of("{'name':'Sunflower'}"));
        for (String test : List.of("sector > 5", "price < sector", "sector * 2 = 4", "sector BETWEEN 1 AND 2")) {
            assertThat(Fixtures.refusal(() -> Stocks.compile(joined + test)).toString())
                    .contains("sector is used as a number", "Food");
        }
    }

    @Test
    void aDeepQueryIsRefusedByName() {
        assertThat(Fixtures.refusal(() -> Stocks.compile("SELECT * FROM Stock WHERE " + "(".repeat(9000)))
                        .code())
                .isEqualTo(Code.TOO_DEEP);
    }
}
