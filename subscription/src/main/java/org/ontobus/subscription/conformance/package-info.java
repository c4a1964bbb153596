/** Runs manifests of cases, each an input and what must become of it. */
@NullMarked
package org.ontobus.subscription.conformance;

import org.jspecify.annotations.NullMarked;
