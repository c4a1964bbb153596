/** Does on Artemis what the rules and the queries need. */
@NullMarked
package org.ontobus.broker.artemis.correlating;

import org.jspecify.annotations.NullMarked;
