/** What active events, and the subscriptions that ask about them, cost the others. */
@NullMarked
package org.ontobus.benchmarks.lifecycle;

import org.jspecify.annotations.NullMarked;
