package dev.vonk.cluster.spark;

import dev.vonk.engine.events.Events;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerExecutorAdded;
import org.apache.spark.scheduler.SparkListenerExecutorRemoved;

/// The executors that the application has now. Spark makes it, so that it misses none.
public final class Roster extends SparkListener {
    private final Map<String, Member> members = new LinkedHashMap<>();
    private final IdentityHashMap<Events, Long> memoryByAudience = new IdentityHashMap<>();
    private final Set<String> gone = new HashSet<>();

    private record Member(String host, int cores) {}

    @Override
    public synchronized void onExecutorAdded(SparkListenerExecutorAdded added) {
        Member member = new Member(
                added.executorInfo().executorHost(), added.executorInfo().totalCores());
        members.put(added.executorId(), member);
        memoryByAudience.forEach(
                (events, memory) -> events.executorAdded(added.executorId(), member.host, member.cores, memory));
    }

    @Override
    public synchronized void onExecutorRemoved(SparkListenerExecutorRemoved removed) {
        members.remove(removed.executorId());
        gone.add(removed.executorId());
        memoryByAudience.keySet().forEach(events -> events.executorRemoved(removed.executorId(), removed.reason()));
    }

    synchronized Runnable report(Events events, long memory) {
        members.forEach((id, member) -> events.executorAdded(id, member.host, member.cores, memory));
        memoryByAudience.put(events, memory);
        return () -> {
            synchronized (this) {
                memoryByAudience.remove(events);
            }
        };
    }

    synchronized List<String> ids() {
        return List.copyOf(members.keySet());
    }

    synchronized int cores() {
        return members.values().stream().mapToInt(Member::cores).sum();
    }

    synchronized boolean isAlive(String id) {
        return !gone.contains(id);
    }

    /// As Spark names a preferred executor, or nothing.
    synchronized String location(String id) {
        Member member = members.get(id);
        return member == null ? "" : "executor_" + member.host + "_" + id;
    }
}
