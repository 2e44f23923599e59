export * from '@ts/s3';
