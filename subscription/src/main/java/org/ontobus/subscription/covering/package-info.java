/** Proves that one condition includes another, or that one can never hold. */
@NullMarked
package org.ontobus.subscription.covering;

import org.jspecify.annotations.NullMarked;
