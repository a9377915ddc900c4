services:
  byline:
    build: .
    env_file: .env
    environment:
      BYLINE_DATABASE: /data/byline.db # whatever .env says, since only the volume can be written
    volumes:
      - data:/data
    restart: unless-stopped
    stop_grace_period: 15s
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  data:
