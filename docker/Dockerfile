# An image for Vonk's executors on Kubernetes: Spark, Java 25 and a Python for users' functions. It holds no Vonk, since
# the driver sends its own. See docs/cluster.md.
ARG SPARK_IMAGE=apache/spark:4.3.0
FROM eclipse-temurin:25-jre AS java

FROM ${SPARK_IMAGE}
USER root
COPY --from=java /opt/java/openjdk /opt/java/25
ENV JAVA_HOME=/opt/java/25
ENV PATH=/opt/python/bin:/opt/java/25/bin:$PATH

# This Python must have the same minor version as the job's.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends python3 python3-venv \
    && rm -rf /var/lib/apt/lists/* \
    && python3 -m venv /opt/python \
    && /opt/python/bin/pip install --no-cache-dir pyspark-client==4.1.2
USER spark
