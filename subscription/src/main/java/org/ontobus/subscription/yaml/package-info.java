/** Reads YAML as its author typed it, with the line of each value, for manifests, tests of rules and the configuration. */
@NullMarked
package org.ontobus.subscription.yaml;

import org.jspecify.annotations.NullMarked;
