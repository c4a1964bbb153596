package org.ontobus.broker.http.serving;

import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.ontobus.broker.http.ApiJson;

/** The threads on which routes run, and the memory for their bodies. Probes and flows have threads of their own. */
final class Workers {
    /** How many bytes of requests may be held at once. Reading one takes several times its size. */
    static final int ROOM_BYTES =
            (int) Math.min(2L * ApiJson.MAX_REQUEST_BYTES, Runtime.getRuntime().maxMemory() / 10);

    private static final int WAITING_REQUESTS = 1024;
    private static final int STOP_SECONDS = 30;

    final ExecutorService requests = pool("ontobus-http", 32, WAITING_REQUESTS);
    final ExecutorService probes = pool("ontobus-http-probe", 2, WAITING_REQUESTS);

    /** A flow has one task at most, so the connections bound this queue. */
    final ExecutorService flows = pool("ontobus-http-flow", 4, Integer.MAX_VALUE);

    final Semaphore room = new Semaphore(ROOM_BYTES);

    void finishRequests() {
        finish(requests);
        finish(probes);
    }

    void finishFlows() {
        finish(flows);
    }

    private static ExecutorService pool(String name, int threads, int waiting) {
        ThreadPoolExecutor pool = new ThreadPoolExecutor(
                threads,
                threads,
                1,
                TimeUnit.MINUTES,
                new LinkedBlockingQueue<>(waiting),
                new DefaultThreadFactory(name) {
                    /** Netty would give each thread of its own kind a cache of buffers, at 100 kB. */
                    @Override
                    protected Thread newThread(Runnable work, String numbered) {
                        return new Thread(work, numbered);
                    }
                });
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }

    private static void finish(ExecutorService pool) {
        pool.shutdown();
        try {
            pool.awaitTermination(STOP_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
