-- A database as format 3 wrote it: a rated game, one on the board and one by invitation.
PRAGMA application_id = 1146438735;
PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'dudo','m001_games','2026-12-25 09:09:51.930201+00:00');
INSERT INTO "_sqlite_migrations" VALUES(2,'dudo','m002_club','2026-12-25 09:09:51.931549+00:00');
INSERT INTO "_sqlite_migrations" VALUES(3,'dudo','m003_places','2026-12-25 09:09:51.935540+00:00');
CREATE TABLE actions (
            table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
            seq INTEGER NOT NULL,
            action TEXT NOT NULL,
            auto INTEGER NOT NULL,
            salt TEXT,
            PRIMARY KEY (table_id, seq)
        ) WITHOUT ROWID;
INSERT INTO "actions" VALUES(1,0,'{"type":"Roll","dice":[4,2,6]}',0,NULL);
INSERT INTO "actions" VALUES(1,1,'{"type":"Deal","cups":[[1,3,4,4,5],[1,1,4,5,6],[2,2,2,2,6]]}',0,'47d254fb320638107c0ac4110c4672b1');
INSERT INTO "actions" VALUES(1,2,'{"type":"Play","seat":2,"move":{"type":"Bid","quantity":1,"face":1}}',0,NULL);
INSERT INTO "actions" VALUES(1,3,'{"type":"Play","seat":0,"move":{"type":"Dudo"}}',0,NULL);
INSERT INTO "actions" VALUES(1,4,'{"type":"Deal","cups":[[2,3,5,5],[1,1,2,2,3],[2,3,5,6,6]]}',0,'c1dd8281ca5d382669afd36a80db1e1a');
INSERT INTO "actions" VALUES(1,5,'{"type":"Play","seat":0,"move":{"type":"Bid","quantity":1,"face":1}}',0,NULL);
INSERT INTO "actions" VALUES(1,6,'{"type":"Play","seat":1,"move":{"type":"Dudo"}}',0,NULL);
INSERT INTO "actions" VALUES(1,7,'{"type":"Deal","cups":[[1,3,4,5],[2,4,5,6],[1,4,5,6,6]]}',0,'cb95a413f9375ffe99a5668709b25d4a');
INSERT INTO "actions" VALUES(1,8,'{"type":"Play","seat":1,"move":{"type":"Bid","quantity":1,"face":1}}',0,NULL);
INSERT INTO "actions" VALUES(1,9,'{"type":"Play","seat":2,"move":{"type":"Dudo"}}',0,NULL);
INSERT INTO "actions" VALUES(1,10,'{"type":"Deal","cups":[[1,2,3,6],[2,2,4,5],[1,1,2,2]]}',0,'f5cddde140ded9af3b6ad786041db4e5');
INSERT INTO "actions" VALUES(1,11,'{"type":"Play","seat":2,"move":{"type":"Bid","quantity":1,"face":1}}',0,NULL);
INSERT INTO "actions" VALUES(1,12,'{"type":"Play","seat":0,"move":{"type":"Dudo"}}',0,NULL);
INSERT INTO "actions" VALUES(1,13,'{"type":"Deal","cups":[[2,6,6],[2,3,4,5],[3,5,6,6]]}',0,'093ed6864d13bd28b7227edc0c56bcfa');
INSERT INTO "actions" VALUES(1,14,'{"type":"Play","seat":0,"move":{"type":"Bid","quantity":1,"face":1}}',0,NULL);
INSERT INTO "actions" VALUES(1,15,'{"type":"Play","seat":1,"move":{"type":"Dudo"}}',0,NULL);
INSERT INTO "actions" VALUES(1,16,'{"type":"Deal","cups":[[4,5],[2,3,3,5],[5,5,5,6]]}',0,'314e9a3ea5a50b8f31c514cf0ec0a12a');
INSERT INTO "actions" VALUES(1,17,'{"type":"Play","seat":0,"move":{"type":"Bid","quantity":1,"face":1}}',0,NULL);
INSERT INTO "actions" VALUES(1,18,'{"type":"Play","seat":1,"move":{"type":"Dudo"}}',0,NULL);
INSERT INTO "actions" VALUES(1,19,'{"type":"Obligar","seat":0,"form":"abierto"}',0,NULL);
INSERT INTO "actions" VALUES(1,20,'{"type":"Deal","cups":[[1],[1,4,5,6],[1,3,4,4]]}',0,'8efe1fabace316fecbda4e51dd2ea394');
INSERT INTO "actions" VALUES(1,21,'{"type":"Play","seat":0,"move":{"type":"Bid","quantity":1,"face":1}}',0,NULL);
INSERT INTO "actions" VALUES(1,22,'{"type":"Play","seat":1,"move":{"type":"Dudo"}}',0,NULL);
INSERT INTO "actions" VALUES(1,23,'{"type":"Deal","cups":[[6],[2,2,4],[3,4,6,6]]}',0,'79602e6ea2f0d0dc02e4ea95bddd820c');
INSERT INTO "actions" VALUES(1,24,'{"type":"Play","seat":1,"move":{"type":"Bid","quantity":1,"face":1}}',0,NULL);
INSERT INTO "actions" VALUES(1,25,'{"type":"Play","seat":2,"move":{"type":"Dudo"}}',0,NULL);
INSERT INTO "actions" VALUES(1,26,'{"type":"Deal","cups":[[6],[4,5],[1,1,2,6]]}',0,'3ecf9f09eeb398116ae7b57f84b0fdd0');
INSERT INTO "actions" VALUES(1,27,'{"type":"Play","seat":1,"move":{"type":"Bid","quantity":1,"face":1}}',0,NULL);
INSERT INTO "actions" VALUES(1,28,'{"type":"Play","seat":2,"move":{"type":"Dudo"}}',0,NULL);
INSERT INTO "actions" VALUES(1,29,'{"type":"Deal","cups":[[6],[5,6],[2,4,4]],"montados":[[1,[3,4]]]}',0,'d3746ff93f3dfc7004b2fbafda3fb48d');
INSERT INTO "actions" VALUES(1,30,'{"type":"Play","seat":2,"move":{"type":"Bid","quantity":1,"face":1}}',0,NULL);
INSERT INTO "actions" VALUES(1,31,'{"type":"Play","seat":0,"move":{"type":"Dudo"}}',0,NULL);
INSERT INTO "actions" VALUES(1,32,'{"type":"Deal","cups":[[2],[6,6],[2,3]]}',0,'989d29b87a94c7928382598ce8040d69');
INSERT INTO "actions" VALUES(1,33,'{"type":"Play","seat":2,"move":{"type":"Bid","quantity":1,"face":1}}',0,NULL);
INSERT INTO "actions" VALUES(1,34,'{"type":"Play","seat":0,"move":{"type":"Dudo"}}',0,NULL);
INSERT INTO "actions" VALUES(1,35,'{"type":"Obligar","seat":2,"form":"abierto"}',0,NULL);
INSERT INTO "actions" VALUES(1,36,'{"type":"Deal","cups":[[4],[3,3],[3]]}',0,'835acd33481683112d70b7c072683a5c');
INSERT INTO "actions" VALUES(1,37,'{"type":"Play","seat":2,"move":{"type":"Bid","quantity":1,"face":1}}',0,NULL);
INSERT INTO "actions" VALUES(1,38,'{"type":"Play","seat":0,"move":{"type":"Dudo"}}',0,NULL);
INSERT INTO "actions" VALUES(1,39,'{"type":"Deal","cups":[[1],[1,2],[]]}',0,'0272981f28882f88eea52db810f83820');
INSERT INTO "actions" VALUES(1,40,'{"type":"Play","seat":0,"move":{"type":"Bid","quantity":1,"face":1}}',0,NULL);
INSERT INTO "actions" VALUES(1,41,'{"type":"Play","seat":1,"move":{"type":"Dudo"}}',0,NULL);
INSERT INTO "actions" VALUES(1,42,'{"type":"Obligar","seat":1,"form":"abierto"}',0,NULL);
INSERT INTO "actions" VALUES(1,43,'{"type":"Deal","cups":[[4],[5],[]]}',0,'251ac38330608f21f4189ad0a66357ef');
INSERT INTO "actions" VALUES(1,44,'{"type":"Play","seat":1,"move":{"type":"Bid","quantity":1,"face":1}}',0,NULL);
INSERT INTO "actions" VALUES(1,45,'{"type":"Play","seat":0,"move":{"type":"Dudo"}}',0,NULL);
INSERT INTO "actions" VALUES(2,0,'{"type":"Roll","dice":[5,1,2]}',0,NULL);
INSERT INTO "actions" VALUES(2,1,'{"type":"Deal","cups":[[2,2,3,4,4],[1,2,3,3,6],[2,4,6,6,6]]}',0,'4ee4685074ee2927cc25f714f7ac59f8');
INSERT INTO "actions" VALUES(2,2,'{"type":"Play","seat":0,"move":{"type":"Bid","quantity":15,"face":2}}',0,NULL);
INSERT INTO "actions" VALUES(2,3,'{"type":"Play","seat":1,"move":{"type":"Dudo"}}',0,NULL);
INSERT INTO "actions" VALUES(2,4,'{"type":"Deal","cups":[[1,2,5,6],[1,2,3,3,6],[2,3,4,5,5]]}',0,'055362f2d0cb835e3460ce7a05020359');
INSERT INTO "actions" VALUES(3,0,'{"type":"Roll","dice":[5,5]}',0,NULL);
INSERT INTO "actions" VALUES(3,1,'{"type":"Roll","dice":[3,1]}',0,NULL);
INSERT INTO "actions" VALUES(3,2,'{"type":"Deal","cups":[[3,4,4,5,6],[1,3,3,4,5]]}',0,'b79575ef772836a06c7aa207688c7102');
INSERT INTO "actions" VALUES(3,3,'{"type":"Play","seat":0,"move":{"type":"Bid","quantity":1,"face":1}}',0,NULL);
CREATE TABLE chats (id INTEGER PRIMARY KEY, record TEXT NOT NULL);
INSERT INTO "chats" VALUES(-1000000000004,'{"id":-1000000000004,"lang":"es"}');
INSERT INTO "chats" VALUES(100001,'{"id":100001,"client_lang":"es"}');
INSERT INTO "chats" VALUES(100002,'{"id":100002,"client_lang":"es"}');
INSERT INTO "chats" VALUES(100003,'{"id":100003,"client_lang":"es"}');
CREATE TABLE invitations (
            code TEXT PRIMARY KEY,
            table_id INTEGER REFERENCES tables ON DELETE CASCADE,
            user INTEGER UNIQUE,
            name TEXT,
            expires REAL
        );
INSERT INTO "invitations" VALUES('j1dda9a5c55f76c6338bc94b4016eb4',1,NULL,NULL,NULL);
INSERT INTO "invitations" VALUES('j6f6afccde28497010c5cd0975f07a4',2,NULL,NULL,NULL);
INSERT INTO "invitations" VALUES('j16326b68c95e5cb0765010b73eb793',3,NULL,NULL,NULL);
CREATE TABLE marks (name TEXT PRIMARY KEY, at REAL NOT NULL) WITHOUT ROWID
        ;
INSERT INTO "marks" VALUES('alive',1.79818979235291647907e+09);
INSERT INTO "marks" VALUES('outage',0.0);
INSERT INTO "marks" VALUES('synced',1.79818979327410721777e+09);
CREATE TABLE outbox (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            chat INTEGER NOT NULL,
            paced INTEGER NOT NULL,
            rank REAL NOT NULL,
            key TEXT,
            job TEXT NOT NULL,
            UNIQUE (chat, key)
        );
CREATE TABLE places (
            table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
            chat INTEGER,
            topic INTEGER NOT NULL,
            open INTEGER NOT NULL,
            record TEXT NOT NULL
        );
INSERT INTO "places" VALUES(1,-1000000000004,0,0,'{"table":1,"kind":"board","chat":-1000000000004,"title":"Los del cacho","code":"j1dda9a5c55f76c6338bc94b4016eb4","story":{"ruling":45}}');
INSERT INTO "places" VALUES(2,-1000000000004,0,1,'{"table":2,"kind":"board","chat":-1000000000004,"title":"Los del cacho","code":"j6f6afccde28497010c5cd0975f07a4","displays":{"-1000000000004":{"message":54,"posts_asked":5,"posts_made":5,"prompted":4,"prompted_at":54}},"story":{"remarks_shown":true,"result":{"type":"Settled","rule":"dudo","table":{"dice":[5,5,5],"turn":1,"round":1,"plays":[{"type":"Play","seat":0,"move":{"type":"Bid","quantity":15,"face":2}}]},"cups":[[2,2,3,4,4],[1,2,3,3,6],[2,4,6,6,6]],"caller":1,"target":0,"bid":{"type":"Bid","quantity":15,"face":2},"right":true,"seat":0,"change":-1,"dice":[4,5,5],"matching":4,"wild":1},"last_mover":1,"ruling":3}}');
INSERT INTO "places" VALUES(3,NULL,0,1,'{"table":3,"kind":"invitation","code":"j16326b68c95e5cb0765010b73eb793","displays":{"100001":{"message":22,"posts_asked":4,"posts_made":4,"prompted":1,"prompted_at":22},"100002":{"message":22,"posts_asked":3,"posts_made":3,"prompted":2,"prompted_at":22}},"story":{"remarks_shown":true,"recent":[{"type":"Raised","seat":0,"bid":{"type":"Bid","quantity":1,"face":1},"previous":null,"minimum":1,"rule":"aces.open"}],"plays":1,"last_mover":0,"ruling":1}}');
CREATE TABLE ratings (
            chat INTEGER NOT NULL,
            user INTEGER NOT NULL,
            name TEXT NOT NULL,
            mu REAL NOT NULL,
            sigma REAL NOT NULL,
            games INTEGER NOT NULL,
            wins INTEGER NOT NULL,
            PRIMARY KEY (chat, user)
        ) WITHOUT ROWID;
INSERT INTO "ratings" VALUES(-1000000000004,100001,'Ana',2.78690486807494259831e+01,8.20524337739799314306e+00,1,1);
INSERT INTO "ratings" VALUES(-1000000000004,100002,'Beto',2.57172621701873573831e+01,8.0582242228023783781e+00,1,0);
INSERT INTO "ratings" VALUES(-1000000000004,100003,'Cami',2.14136891490632166315e+01,8.0582242228023783781e+00,1,0);
CREATE TABLE results (
            user INTEGER NOT NULL,
            table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
            won INTEGER NOT NULL,
            dudos INTEGER NOT NULL,
            dudos_won INTEGER NOT NULL,
            calzos INTEGER NOT NULL,
            calzos_won INTEGER NOT NULL,
            bluffs INTEGER NOT NULL,
            bluffs_won INTEGER NOT NULL, rank INTEGER NOT NULL DEFAULT 0,
            PRIMARY KEY (user, table_id)
        ) WITHOUT ROWID;
INSERT INTO "results" VALUES(100001,1,1,6,4,0,0,0,0,1);
INSERT INTO "results" VALUES(100002,1,0,5,2,0,0,0,0,2);
INSERT INTO "results" VALUES(100003,1,0,3,1,0,0,0,0,3);
CREATE TABLE seats (
            user INTEGER NOT NULL,
            table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
            PRIMARY KEY (user, table_id)
        ) WITHOUT ROWID;
INSERT INTO "seats" VALUES(100001,1);
INSERT INTO "seats" VALUES(100002,1);
INSERT INTO "seats" VALUES(100003,1);
INSERT INTO "seats" VALUES(100001,2);
INSERT INTO "seats" VALUES(100002,2);
INSERT INTO "seats" VALUES(100003,2);
INSERT INTO "seats" VALUES(100001,3);
INSERT INTO "seats" VALUES(100002,3);
CREATE TABLE tables (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            open INTEGER NOT NULL,
            due REAL,
            record TEXT NOT NULL
        , damaged INTEGER NOT NULL DEFAULT 0);
INSERT INTO "tables" VALUES(1,0,NULL,'{"id":1,"state":{"type":"Over","at":1798189793.0289898,"how":"played_out"},"settings":{},"opener":100001,"seats":[{"name":"Ana","user":100001},{"name":"Beto","user":100002},{"name":"Cami","user":100003}],"club":-1000000000004,"game":{"table":{"dice":[1,0,0],"phase":"over","round":14,"obliged":[0,2,1],"out":[2,1]},"_cups":[]},"log_length":46,"turn_number":45,"contested":true,"seal":"a1b1cba3dca89240a99c17c52c0c918408201c31c905d1690697ecfce1e84470"}',0);
INSERT INTO "tables" VALUES(2,1,1.79819039324619150163e+09,'{"id":2,"state":{"type":"Turn","deadline":1798193393.2461915,"nudge_at":1798190393.2461915},"settings":{},"opener":100001,"seats":[{"name":"Ana","user":100001},{"name":"Beto","user":100002},{"name":"Cami","user":100003}],"club":-1000000000004,"game":{"table":{"dice":[4,5,5],"round":2},"_cups":[[1,2,5,6],[1,2,3,3,6],[2,3,4,5,5]]},"log_length":5,"turn_number":4,"contested":true,"seal":"17e0834646df90fb81dc1a05d38ade65df6134b792adba4089cb5b6bfcb416c7"}',0);
INSERT INTO "tables" VALUES(3,1,1.79819039327729392058e+09,'{"id":3,"state":{"type":"Turn","deadline":1798193393.277294,"nudge_at":1798190393.277294},"settings":{},"opener":100001,"seats":[{"name":"Ana","user":100001},{"name":"Beto","user":100002}],"lobby_seconds":86400.0,"game":{"table":{"dice":[5,5],"turn":1,"round":1,"plays":[{"type":"Play","seat":0,"move":{"type":"Bid","quantity":1,"face":1}}]},"_cups":[[3,4,4,5,6],[1,3,3,4,5]]},"log_length":4,"turn_number":2,"seal":"156e29315e364c308a295d6447b7ac645547804263d27e031ca5460af8c67187"}',0);
CREATE TABLE unrated (
            table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
            ended REAL
        );
CREATE TABLE updates (id INTEGER PRIMARY KEY, at REAL NOT NULL);
INSERT INTO "updates" VALUES(1,1.79818979235727071765e+09);
INSERT INTO "updates" VALUES(2,1.79818979237393617625e+09);
INSERT INTO "updates" VALUES(3,1.79818979237881445883e+09);
INSERT INTO "updates" VALUES(4,1.79818979238507246974e+09);
INSERT INTO "updates" VALUES(5,1.79818979241040587425e+09);
INSERT INTO "updates" VALUES(6,1.79818979241798400882e+09);
INSERT INTO "updates" VALUES(7,1.79818979242462396624e+09);
INSERT INTO "updates" VALUES(8,1.7981897924376182556e+09);
INSERT INTO "updates" VALUES(9,1.79818979244515895848e+09);
INSERT INTO "updates" VALUES(10,1.79818979264004659649e+09);
INSERT INTO "updates" VALUES(11,1.79818979264710426327e+09);
INSERT INTO "updates" VALUES(12,1.79818979266802167894e+09);
INSERT INTO "updates" VALUES(13,1.79818979267780685422e+09);
INSERT INTO "updates" VALUES(14,1.79818979269706606866e+09);
INSERT INTO "updates" VALUES(15,1.79818979270673012728e+09);
INSERT INTO "updates" VALUES(16,1.79818979273033404354e+09);
INSERT INTO "updates" VALUES(17,1.79818979273790812496e+09);
INSERT INTO "updates" VALUES(18,1.79818979275997257233e+09);
INSERT INTO "updates" VALUES(19,1.79818979276693892473e+09);
INSERT INTO "updates" VALUES(20,1.79818979278371500972e+09);
INSERT INTO "updates" VALUES(21,1.79818979279597115517e+09);
INSERT INTO "updates" VALUES(22,1.79818979280268597602e+09);
INSERT INTO "updates" VALUES(23,1.79818979282228374487e+09);
INSERT INTO "updates" VALUES(24,1.79818979283100533481e+09);
INSERT INTO "updates" VALUES(25,1.79818979284985899919e+09);
INSERT INTO "updates" VALUES(26,1.79818979285657882692e+09);
INSERT INTO "updates" VALUES(27,1.79818979287504148488e+09);
INSERT INTO "updates" VALUES(28,1.79818979288166928289e+09);
INSERT INTO "updates" VALUES(29,1.79818979290023541446e+09);
INSERT INTO "updates" VALUES(30,1.79818979290733432776e+09);
INSERT INTO "updates" VALUES(31,1.79818979292493867877e+09);
INSERT INTO "updates" VALUES(32,1.79818979293622422223e+09);
INSERT INTO "updates" VALUES(33,1.79818979294332885734e+09);
INSERT INTO "updates" VALUES(34,1.79818979298388123512e+09);
INSERT INTO "updates" VALUES(35,1798189792.99149);
INSERT INTO "updates" VALUES(36,1.79818979301202225683e+09);
INSERT INTO "updates" VALUES(37,1798189793.02175);
INSERT INTO "updates" VALUES(38,1.79818979302877616881e+09);
INSERT INTO "updates" VALUES(39,1.79818979313266491884e+09);
INSERT INTO "updates" VALUES(40,1.79818979313890886309e+09);
INSERT INTO "updates" VALUES(41,1.79818979314540767664e+09);
INSERT INTO "updates" VALUES(42,1798189793.1517);
INSERT INTO "updates" VALUES(43,1.79818979316200590126e+09);
INSERT INTO "updates" VALUES(44,1798189793.16621);
INSERT INTO "updates" VALUES(45,1.79818979317045402523e+09);
INSERT INTO "updates" VALUES(46,1.79818979319770312305e+09);
INSERT INTO "updates" VALUES(47,1.79818979320603632926e+09);
INSERT INTO "updates" VALUES(48,1.79818979321112203595e+09);
INSERT INTO "updates" VALUES(49,1.79818979321745872493e+09);
INSERT INTO "updates" VALUES(50,1.79818979322411394124e+09);
INSERT INTO "updates" VALUES(51,1.79818979324946594234e+09);
INSERT INTO "updates" VALUES(52,1.79818979325506091114e+09);
INSERT INTO "updates" VALUES(53,1.79818979326411986351e+09);
INSERT INTO "updates" VALUES(54,1.7981897932735631466e+09);
CREATE TABLE upgrades (old INTEGER PRIMARY KEY, new INTEGER NOT NULL);
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
CREATE INDEX tables_due ON tables (due) WHERE due IS NOT NULL;
CREATE INDEX seats_table ON seats (table_id);
CREATE INDEX updates_at ON updates (at);
CREATE INDEX results_table ON results (table_id);
CREATE INDEX places_chat ON places (chat, topic);
CREATE INDEX places_open ON places (chat, topic) WHERE open;
CREATE INDEX invitations_table ON invitations (table_id);
CREATE INDEX tables_open ON tables (id) WHERE open;
CREATE INDEX tables_damaged ON tables (id) WHERE damaged
        ;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('outbox',201);
INSERT INTO "sqlite_sequence" VALUES('tables',3);
COMMIT;
