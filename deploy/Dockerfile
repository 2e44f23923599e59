# In the repository's root: pnpm bundle && docker build -f deploy/Dockerfile -t tsort .
FROM node:26-slim
COPY tsort.tgz /tmp/
RUN npm install -g /tmp/tsort.tgz @temporalio/activity@1.29.0 @temporalio/client@1.29.0 @temporalio/common@1.29.0 @temporalio/worker@1.29.0 \
  && npm cache clean --force \
  && install -d -o node -g node /data
USER 1000:1000
ENV TSORT_CLUSTER=/etc/tsort/cluster.json
VOLUME /data
EXPOSE 7300 7301
ENTRYPOINT ["tsort"]
CMD ["node", "--data", "/data", "--listen", "0.0.0.0:7300", "--require-tls", "--metrics", "0.0.0.0:7301"]
